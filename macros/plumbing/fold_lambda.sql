{#
    The head of a lambda of two arguments. SQLFluff can't parse that form, and the arrow that it can is
    refused by DuckDB 2.0, so the linter (for which `execute` is false) is shown a lambda of one.
#}
{% macro fold_lambda(total, item) -%}
    lambda {{ total }}{{ ', ' ~ item if execute }}:
{%- endmacro %}
