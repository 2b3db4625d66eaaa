with last as (
    select *
    from marts.seed_means
    where metric = 'pass@k' and value is not null
    qualify rank() over (partition by config, benchmark, protocol, grader order by step desc nulls first) = 1
)

-- A lone seed shows its checkpoint's interval.
select
    m.benchmark, m.protocol, m.grader, m.config, m.step, m.n_seeds, m.k, m.value,
    coalesce(m.ci_low, s.ci_low) as ci_low, coalesce(m.ci_high, s.ci_high) as ci_high
from last as m
left join marts.scores as s
    on m.n_seeds = 1
    and (m.config, m.benchmark, m.metric, m.k) = (s.config, s.benchmark, s.metric, s.k)
    and m.step is not distinct from s.step
    and m.protocol is not distinct from s.protocol
    and m.grader is not distinct from s.grader
    and s.evaluation_id not in (select evaluation_id from marts.evaluations where is_partial)
qualify count(*) over (partition by m.config, m.benchmark, m.protocol, m.grader) > 1
order by arg_min(m.value, m.k) over (partition by m.config, m.benchmark, m.protocol, m.grader) desc, m.config, m.k
