select
    p.benchmark, p.protocol, p.grader, regexp_replace(p.metric, '([@^])k$', '\1' || coalesce(p.k, 1)) as metric,
    p.config, p.run, p.step,
    -- Seven digits make a smaller page, and round to the same text.
    printf('%.7g', p.value)::double as value, round(p.ci_low, 5) as ci_low, round(p.ci_high, 5) as ci_high,
    p.metric in ('mean', 'score') or is_rate_metric(p.metric) as is_rate
from report.curve_points as p
left join (
    select config, benchmark, protocol, grader, arg_min(if(higher_is_better, -value, value), (metric != 'mean', metric, k)) as demerit
    from marts.latest_scores
    where higher_is_better is not null and metric != 'cap_rate'
    group by all
) as l on (l.config, l.benchmark, l.protocol, l.grader) is not distinct from (p.config, p.benchmark, p.protocol, p.grader)
order by l.demerit nulls last, p.config, p.run nulls first, p.step
