{# An aggregate: one number for a group's values, whatever their order. Repeats count. #}
{% macro set_hash(values) -%}
    {{ row_hash('sum(' ~ row_hash(row_hash(values)) ~ ')') }}
{%- endmacro %}
