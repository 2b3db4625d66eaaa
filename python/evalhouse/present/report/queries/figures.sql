select
    benchmark, protocol, grader, regexp_replace(metric, '([@^])k$', '\1' || coalesce(k::varchar, 'k')) as metric,
    config, step, value, ci_low, ci_high, basis, note, is_rate_metric(latest.metric) as is_rate,
    min(step) over board < max(step) over board as steps_differ
from marts.latest_scores as latest
where latest.metric not in ('mean', 'pass@k', 'pass^k') and value is not null
window board as (partition by benchmark, protocol, grader, latest.metric)
order by if(higher_is_better is false, value, -value), config
