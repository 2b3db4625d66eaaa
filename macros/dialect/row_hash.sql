{# A 64-bit hash of some values. The engines' hashes differ, so compare only those that one engine made. #}
{% macro row_hash(values) -%}
    {{ adapter.dispatch('row_hash', 'evalhouse')(values) }}
{%- endmacro %}

{% macro default__row_hash(values) -%}
    hash({{ values }})
{%- endmacro %}

{# Spark's own hash() has 32 bits. #}
{% macro spark__row_hash(values) -%}
    xxhash64({{ values }})
{%- endmacro %}
