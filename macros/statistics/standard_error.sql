{# SD(x) / sqrt(Q) with Q - 1 in the SD, from the variance with divisor Q. Null for one question. #}
{% macro standard_error(variance, n_questions) -%}
    sqrt({{ variance }} / nullif({{ n_questions }} - 1, 0))
{%- endmacro %}
