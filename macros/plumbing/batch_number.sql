{# A window: numbers rows so that each batch has about four million question rows, of neighbouring tallies. #}
{% macro batch_number(n_question_rows, tally_id) -%}
    cast(coalesce(sum({{ n_question_rows }}) over (order by {{ tally_id }}), 0) // 4000000 as integer)
{%- endmacro %}
