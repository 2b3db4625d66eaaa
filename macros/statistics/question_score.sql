{# A question's mean score. `partial_score` is null where every sample scored 0 or 1. #}
{% macro question_score(row) -%}
    coalesce({{ row }}.partial_score, {{ row }}.correct * 1e0 / {{ row }}.n)
{%- endmacro %}
