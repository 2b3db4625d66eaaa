{# A query: the columns of marts.scores, for the published scores of whole evaluations or of slices. #}
{% macro published_scores(sliced) -%}
    with

    estimates as not materialized (
        select * from {{ ref('int_published_scores') }}
        where slice is {{ 'not' if sliced }} null
    ),

    scores as ({{ with_intervals('estimates') }})

    select
        published.evaluation_id,
        {{ identity('published') }},
        {{ 'scores.slice,' if sliced }}
        scores.metric,
        scores.k,
        scores.value,
        coalesce(scores.reported_se, scores.se) as se,
        scores.ci_low,
        scores.ci_high,
        scores.n_questions,
        scores.basis
    from scores
    inner join {{ ref('int_published') }} as published on scores.evaluation_id = published.evaluation_id
    order by published.rowid, {{ 'scores.slice,' if sliced }} scores.metric, scores.k
{%- endmacro %}
