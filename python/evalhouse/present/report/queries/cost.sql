select
    coalesce(benchmark, 'average') as benchmark, protocol, grader, {cost} as cost, name as config, step,
    x_value as x, value, ci_low, ci_high, is_on_front, is_rate, note
from score_points({cost}, facet := 'benchmark') as p
where value is not null and x_value is not null
qualify count(*) over (partition by p.benchmark) > 1
order by is_on_front desc, if(higher_is_better, -value, value), name
