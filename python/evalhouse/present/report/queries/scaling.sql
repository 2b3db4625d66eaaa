with points as (
    select
        *,
        count(*) over family as n_sizes,
        n_sizes = count(distinct x_value) over family as is_joined,
        max(if(higher_is_better, value, -value)) over family as best
    from score_points('params', color := 'family', facet := 'benchmark')
    where value is not null and x_value > 0
    window family as (partition by benchmark, series)
    qualify count(distinct x_value) over (partition by benchmark) > 1
)

select
    coalesce(benchmark, 'average') as benchmark, protocol, grader, name as config, series as family, step,
    x_value as x, value, ci_low, ci_high, is_rate, note, if(is_joined, series, null) as line
from points
order by n_sizes desc, best desc, series, x_value
