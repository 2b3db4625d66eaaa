{# A query: the columns of marts.scores at a function's parameter k. `chance` is a question's score, from n and c. #}
{% macro scores_at(metric, chance) -%}
    with

    chances as materialized (
        select
            ranges.*,
            list_transform(
                range(ranges.least_correct, ranges.least_correct + ranges.n_outcomes),
                lambda n_correct: coalesce({{ chance.format(n='ranges.n', c='n_correct') }}, 'nan'::double)
            ) as xs,
            list_transform(xs, lambda x: x * x) as squares
        from {{ ref('all_outcome_ranges') }} as ranges
    ),

    sums as (
        select
            histograms.evaluation_id,
            sum(list_inner_product(histograms.weights, chances.xs)) as total,
            sum(list_inner_product(histograms.weights, chances.squares)) as squares
        from {{ ref('all_histograms') }} as histograms
        inner join chances using (n, least_correct, n_outcomes)
        group by histograms.evaluation_id
    ),

    estimates as (
        select
            published.evaluation_id,
            {{ identity('published') }},
            published.n_questions,
            true as is_rate,
            nullif(sums.total / published.n_questions, 'nan'::double) as value,
            {{ variance_from('sums.squares / published.n_questions', 'value') }} as variance
        from {{ ref('all_evaluations') }} as published
        inner join sums on published.evaluation_id = sums.evaluation_id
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
{%- endmacro %}
