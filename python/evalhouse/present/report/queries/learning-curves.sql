with seeds as (
    select s.*
    from marts.scores as s
    join marts.evaluations as e using (evaluation_id)
    where not e.is_partial and s.metric in ('mean', 'pass@k', 'mean_tokens')
),

latest as (
    select config, benchmark, protocol, grader, max(if(higher_is_better, value, -value)) as last_score
    from marts.latest_scores
    where metric = 'mean' or (metric = 'pass@k' and k = 1)
    group by all
),

means as (
    select
        *,
        min(step) over course < max(step) over course as is_curve,
        bool_or(metric = 'mean') over course as has_mean
    from marts.seed_means
    where step is not null and metric in ('mean', 'pass@k', 'mean_tokens')
    window course as (partition by config, benchmark, protocol, grader)
    qualify is_curve and not (has_mean and k is not distinct from 1)
),

joined as (
    select m.*, l.last_score, s.run, s.value as seed_value, s.ci_low as seed_low, s.ci_high as seed_high
    from means as m
    left join latest as l
        on (m.config, m.benchmark) = (l.config, l.benchmark)
        and m.protocol is not distinct from l.protocol
        and m.grader is not distinct from l.grader
    left join seeds as s
        on (m.config, m.step, m.benchmark, m.metric) = (s.config, s.step, s.benchmark, s.metric)
        and m.protocol is not distinct from s.protocol
        and m.grader is not distinct from s.grader
        and m.k is not distinct from s.k
),

-- A row with no run is the mean over seeds. A lone seed shows its checkpoint's interval.
points as (
    select distinct
        benchmark, protocol, grader, metric, k, last_score, config, null as run, step, value,
        if(n_seeds_expected = 1, seed_low, ci_low) as ci_low,
        if(n_seeds_expected = 1, seed_high, ci_high) as ci_high
    from joined
    union all
    select benchmark, protocol, grader, metric, k, last_score, config, run, step, seed_value, null, null
    from joined
    where n_seeds_expected > 1 and run is not null
)

select
    benchmark, protocol, grader, if(k is null, metric, 'pass@' || k) as metric, config, run, step,
    round(value, 5) as value, round(ci_low, 5) as ci_low, round(ci_high, 5) as ci_high
from points
order by last_score desc nulls last, config, run nulls first, step
