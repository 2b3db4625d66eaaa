{# Whether a published evaluation has the questions of a row of int_unusual_sets. #}
{% macro has_set(evaluation, unusual) -%}
    {{ same(evaluation, unusual, ['benchmark', 'protocol', 'grader', 'n_questions']) }}
    and case when {{ evaluation }}.has_ids then {{ evaluation }}.question_set_id end is not distinct from {{ unusual }}.set_id
{%- endmacro %}
