{# In a select list: one row for each item of a list. #}
{% macro each_item(list) -%}
    {{ adapter.dispatch('each_item', 'evalhouse')(list) }}
{%- endmacro %}

{% macro default__each_item(list) -%}
    unnest({{ list }})
{%- endmacro %}

{% macro spark__each_item(list) -%}
    explode({{ list }})
{%- endmacro %}
