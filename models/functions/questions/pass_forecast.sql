with

asked as (
    select
        case
            when not coalesce(k >= 1 and k = floor(k), false) then error('k must be a whole number, at least 1')
            when not coalesce(reach between 1 and 16, false) then error('reach must be from 1 to 16')
            else cast(k as bigint)
        end as target
),

ranges as materialized (
    select
        r.*,
        list_transform(range(r.least_correct, r.least_correct + r.n_outcomes), lambda c: c * 1e0) as counts,
        list_transform(counts, lambda c: c * (c - 1)) as pairs
    from {{ ref('all_outcome_ranges') }} as r
),

-- f0 and f1 questions have no and one correct sample. m1 and m2 are the chances that one sample, and two, are correct.
moments as (
    select
        h.evaluation_id,
        min(h.n) as n,
        min(h.n) = max(h.n) as has_one_n,
        bool_or(h.has_partial_score) as has_partial_score,
        sum(list_sum(h.weights)) * 1e0 as size,
        {%- for c in [0, 1] %}
        coalesce(sum(h.weights[{{ c }} - h.least_correct + 1]) filter (where h.least_correct <= {{ c }}), 0) * 1e0
            as f{{ c }},
        {%- endfor %}
        sum(list_inner_product(h.weights, ranges.counts) / h.n) / size as m1,
        sum(list_inner_product(h.weights, ranges.pairs) / h.n / nullif(h.n - 1, 0)) / size as m2
    from {{ ref('all_histograms') }} as h
    inner join ranges using (n, least_correct, n_outcomes)
    group by h.evaluation_id
),

-- A beta-binomial for the unsolved questions, with the observed height and slope at k = n.
fits as materialized (
    select
        e.evaluation_id,
        m.* exclude (evaluation_id),
        asked.target,
        case
            when m.n is null then 'Reported figures have no counts to forecast from.'
            when not e.is_bounded or e.is_reduced then 'These scores are not counts of correct samples.'
            when asked.target <= m.n then null
            when m.has_partial_score then 'A forecast needs verdicts of 0 or 1.'
            when not m.has_one_n then 'A forecast needs the same number of samples of each question.'
            when m.n < 4 then 'A forecast needs at least 4 samples of each question.'
            when asked.target > reach * cast(m.n as bigint)
                then format('k is more than {} times the {} samples of a question.', reach, m.n)
        end as obstacle,
        obstacle is null and asked.target > m.n as is_forecast,
        case
            when m.m2 <= power(m.m1, 2) then 1e4
            else least(greatest((1 - m.m1) * (m.m1 - m.m2), 0) / (m.m2 - power(m.m1, 2)), 1e4)
        end as beta,
        m.f1 / nullif(m.f0, 0) * (beta + m.n - 1) / m.n as alpha,
        -- Wilson's limits of the two counts.
        case when m.f0 > 0 then m.size * {{ wilson_limit('-', '(m.f0 / m.size)', 'm.size') }} else 0 end as least_f0,
        m.size * {{ wilson_limit('+', '(m.f0 / m.size)', 'm.size') }} as most_f0,
        m.size * {{ wilson_limit('+', '(m.f1 / m.size)', 'm.size') }} as most_f1
    from {{ ref('all_evaluations') }} as e
    cross join asked
    left join moments as m on e.evaluation_id = m.evaluation_id
),

-- The share unsolved can't rise with k, nor fall by a larger factor than in its last observed step.
forecasts as (
    select
        f.evaluation_id,
        case
            when f.f0 = 0 then 1e0
            else 1 - f.f0 / f.size * exp(
                (lgamma(f.beta + f.target) - lgamma(f.alpha + f.beta + f.target))
                - (lgamma(f.beta + f.n) - lgamma(f.alpha + f.beta + f.n))
            )
        end as value,
        {{ limits(
            '1 - f.most_f0 / f.size',
            '1 - f.least_f0 / f.size * power(f.n * f.least_f0 / (f.n * f.least_f0 + f.most_f1), f.target - f.n)'
        ) }}
    from fits as f
    where f.is_forecast
)

select
    e.evaluation_id,
    {{ identity('e') }},
    cast(fits.target as integer) as k,
    {%- for name in ['value', 'ci_low', 'ci_high'] %}
    coalesce(forecasts.{{ name }}, observed.{{ name }}) as {{ name }},
    {%- endfor %}
    fits.n as n_samples,
    fits.is_forecast,
    coalesce(
        fits.obstacle,
        case
            when fits.target > 4 * cast(fits.n as bigint)
                then 'Past 4 times the samples, a forecast can be tens of points off. Go by the interval.'
        end
    ) as note
from fits
inner join {{ ref('all_evaluations') }} as e on fits.evaluation_id = e.evaluation_id
left join forecasts on fits.evaluation_id = forecasts.evaluation_id
left join {{ ref('pass_at') }}(k) as observed on fits.evaluation_id = observed.evaluation_id
order by e.run, e.benchmark, e.protocol, e.grader, e.step
