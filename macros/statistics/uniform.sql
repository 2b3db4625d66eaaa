{# A number in (0, 1) that depends on these values alone. Unlike `hash`, md5 is the same in every DuckDB. #}
{% macro uniform(values) -%}
    (({{ stable_id(values) }} + 0.5e0) / power(2, 52))
{%- endmacro %}
