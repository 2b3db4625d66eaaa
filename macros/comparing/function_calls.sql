{# Calls of stored functions. A unit test can override a macro, but can only give rows for a ref. #}
{% macro t_p_value(t, df) -%}
    {{ ref('t_p_value') }}({{ t }}, {{ df }})
{%- endmacro %}


{% macro is_significant(p) -%}
    {{ ref('is_significant') }}({{ p }})
{%- endmacro %}


{% macro ranked_by_default() -%}
    {{ ref('ranked_sides') }}(1, null, null)
{%- endmacro %}
