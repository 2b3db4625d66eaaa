{# A 64-bit hash of some values. The engines' hashes differ, so compare only those that one engine made. #}
{% macro row_hash(values) -%}
    {{ adapter.dispatch('row_hash', 'evalhouse')(values) }}
{%- endmacro %}

{% macro default__row_hash(values) -%}
    hash({{ values }})
{%- endmacro %}

{# Spark's own hash() has 32 bits. This one is shifted to be unsigned, as DuckDB's is. #}
{% macro spark__row_hash(values) -%}
    (cast(xxhash64({{ values }}) as decimal(19, 0)) + 9223372036854775808)
{%- endmacro %}
