select
    benchmark, protocol, grader, replace(metric, '@k', '@' || coalesce(k::varchar, 'k')) as metric,
    config, step, value, ci_low, ci_high, basis, note
from marts.latest_scores
where metric not in ('mean', 'pass@k', 'pass^k') and value is not null
order by if(higher_is_better is false, value, -value), config
