select
    benchmark, protocol, grader, replace(metric, '@k', '@' || coalesce(k::varchar, 'k')) as metric,
    config, run, step, value, ci_low, ci_high, basis
from marts.scores
where metric not in ('mean', 'pass@k', 'pass^k') and value is not null
    and evaluation_id not in (select evaluation_id from marts.evaluations where is_partial)
qualify row_number() over (
    partition by run, benchmark, protocol, grader, scores.metric, k order by step desc nulls first
) = 1
order by value desc, run
