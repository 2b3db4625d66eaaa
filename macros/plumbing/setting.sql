{# One top-level key of evalhouse.yml, as a value of the given type. #}
{% macro setting(key, type) -%}
    (select cast(s.value as {{ type }}) from {{ source('raw', 'settings') }} as s where s.key = '{{ key }}')
{%- endmacro %}


{# The rows of a setting that lists selectors, with `extra` columns beside the selector's own. #}
{% macro selectors(key, extra='') -%}
    select
        unnest(
            {{ setting(key, 'struct(run varchar, config varchar, benchmark varchar, step bigint' ~ extra ~ ')[]') }},
            recursive := true
        )
{%- endmacro %}


{# Whether a row of `selectors` picks a row that has identity columns. #}
{% macro selects(selector, row) -%}
    {%- for name in ['run', 'config', 'benchmark'] %}
    ({{ selector }}.{{ name }} is null or {{ name_matches(row ~ '.' ~ name, selector ~ '.' ~ name) }}) and
    {%- endfor %}
    ({{ selector }}.step is null or {{ selector }}.step = {{ row }}.step)
{%- endmacro %}


{# Only * and ? are wildcards: names often hold brackets. #}
{% macro name_matches(name, pattern) -%}
    {{ name }} glob replace(replace({{ pattern }}, '\', '\\'), '[', '\[')
{%- endmacro %}
