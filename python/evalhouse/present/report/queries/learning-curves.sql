select
    benchmark, protocol, grader, if(k is null, metric, 'pass@' || k) as metric, config, run, step,
    round(value, 5) as value, round(ci_low, 5) as ci_low, round(ci_high, 5) as ci_high
from report.curve_points as p
order by
    (
        select max(if(l.higher_is_better, l.value, -l.value)) from marts.latest_scores as l
        where (l.config, l.benchmark, l.protocol, l.grader) is not distinct from (p.config, p.benchmark, p.protocol, p.grader)
            and (l.metric = 'mean' or (l.metric = 'pass@k' and l.k = 1))
    ) desc nulls last,
    config, run nulls first, step
