{# After a CTE's `as`: keeps later joins from being moved into it, where they would widen a large hash table. #}
{% macro planned_alone() -%}
    {{ adapter.dispatch('planned_alone', 'evalhouse')() }}
{%- endmacro %}

{% macro default__planned_alone() -%}
    materialized
{%- endmacro %}

{% macro spark__planned_alone() -%}
{%- endmacro %}
