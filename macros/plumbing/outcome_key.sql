{# A row's n and correct as one number, which is joined in half the time of the pair. No n reaches 2^31. #}
{% macro outcome_key(row) -%}
    (cast({{ row }}.n as bigint) * 2147483648 + {{ row }}.correct)
{%- endmacro %}
