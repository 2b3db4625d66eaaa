{# An aggregate: one number for a group's values, whatever their order. Repeats count. #}
{% macro set_hash(values) -%}
    hash(sum(hash(hash({{ values }}))))
{%- endmacro %}
