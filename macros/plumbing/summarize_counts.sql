{# An aggregate over question counts: all that is needed to check them and to tell two count sets apart. #}
{% macro summarize_counts() -%}
    cast(count(*) as integer) as n_questions,
    count(*) - least(count(question), count(n), count(correct)) as n_incomplete_rows,
    min(n) as n_samples,
    max(n) as max_samples,
    min(correct) as least_correct,
    min(cast(n as bigint) - correct) as least_wrong,
    coalesce(bool_and(is_bounded), true) as is_bounded,
    {{ set_hash('question') }} as question_set_id,
    {{ set_hash('question, n, correct, cast(partial_score as float)') }} as fingerprint,
    case when count(question_hash) = count(*) then {{ set_hash('question, question_hash') }} end as text_set_id
{%- endmacro %}
