{# An aggregate: one unsigned 64-bit number for a group's values, whatever their order. Repeats count. #}
{% macro set_hash(values) -%}
    {{ adapter.dispatch('set_hash', 'evalhouse')(values) }}
{%- endmacro %}

{% macro default__set_hash(values) -%}
    hash(sum(hash(hash({{ values }}))))
{%- endmacro %}

{% macro spark__set_hash(values) -%}
    (cast(xxhash64(sum(cast(xxhash64({{ values }}) as decimal(19, 0)))) as decimal(19, 0)) + 9223372036854775808)
{%- endmacro %}
