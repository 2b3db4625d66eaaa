{# DuckDB's syntax that SQLFluff can't parse. The linter, for which `execute` is false, is shown something simpler. #}
{% macro fold_lambda(total, item) -%}
    lambda {{ total }}{{ ', ' ~ item if execute }}:
{%- endmacro %}


{% macro using_key(column) -%}
    {{ 'using key (' ~ column ~ ')' if execute }}
{%- endmacro %}
