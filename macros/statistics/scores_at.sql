{# A query: the columns of marts.scores at a function's parameter k. `chance` is a question's score, from `outcomes`. #}
{% macro scores_at(metric, chance) -%}
    with

    chances as materialized (
        select
            {{ outcome_key('outcomes') }} as outcome,
            {{ chance }} as x
        from {{ ref('int_outcomes') }} as outcomes
    ),

    moments as (
        select
            histogram.tally_id,
            {{ weighted_mean('chances.x', 'histogram.n_questions') }} as mean,
            {{ weighted_variance('chances.x', 'histogram.n_questions') }} as variance
        from {{ ref('int_histogram') }} as histogram
        inner join chances on {{ outcome_key('histogram') }} = chances.outcome
        group by histogram.tally_id
    ),

    estimates as (
        select
            published.rowid as place,
            published.evaluation_id,
            {{ identity('published') }},
            published.n_questions,
            true as is_rate,
            case when published.n_samples >= k then moments.mean end as value,
            case when published.n_samples >= k and moments.mean is not null then moments.variance end as variance
        from {{ ref('int_published') }} as published
        inner join moments on published.tally_id = moments.tally_id
        where published.is_bounded and not published.is_reduced
    ),

    scores as ({{ with_intervals('estimates', rates_only=true) }})

    select
        scores.evaluation_id,
        {{ identity('scores') }},
        '{{ metric }}' as metric,
        cast(k as integer) as k,
        scores.value,
        scores.se,
        scores.ci_low,
        scores.ci_high,
        scores.n_questions,
        'computed' as basis
    from scores
    order by scores.place
{%- endmacro %}
