{# One key of a section of evalhouse.yml, as a value of the given type. #}
{% macro section_setting(section, key, type) -%}
    cast(json_extract({{ setting(section, 'json') }}, '{{ key }}') as {{ type }})
{%- endmacro %}
