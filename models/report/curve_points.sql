with

seeds as (
    select * from {{ ref('scores') }}
    where evaluation_id in (select evaluation_id from {{ ref('evaluations') }} where not is_partial)
),

means as (
    select * from {{ ref('all_seed_means') }}
    where step is not null and metric != 'pass^k'
    window curve as (partition by config, benchmark, protocol, grader)
    -- pass@1 would repeat the mean.
    qualify
        min(step) over curve < max(step) over curve
        and not (bool_or(metric = 'mean') over curve and k is not distinct from 1)
),

joined as (
    select
        means.*,
        seeds.run,
        seeds.value as seed_value,
        {{ shown_error('ci_low', 'means', 'seeds') }} as low,
        {{ shown_error('ci_high', 'means', 'seeds') }} as high
    from means
    left join seeds
        on {{ same('means', 'seeds', ['config', 'step', 'benchmark', 'protocol', 'grader', 'metric', 'k']) }}
)

select distinct benchmark, protocol, grader, metric, k, config, null as run, step, value, low as ci_low, high as ci_high
from joined
union all
select benchmark, protocol, grader, metric, k, config, run, step, seed_value, null, null
from joined
where n_seeds_expected > 1 and run is not null
