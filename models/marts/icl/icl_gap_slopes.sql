with

gaps as (
    select
        *,
        log10(n_params) as x,
        lag(tokens_a) over (partition by arm_a, arm_b, suite, task, round order by tokens_a) as tokens_before
    from {{ ref('icl_gaps') }}
    where n_params > 0
),

-- Sizes reach one point of training at slightly different counts, so a point is a round or a run of near counts.
points as (
    select
        *,
        count(*) filter (where round is null and not {{ tokens_match('tokens_a', 'tokens_before') }})
            over (partition by arm_a, arm_b, suite, task, round order by tokens_a) as point
    from gaps
),

fits as (
    select
        arm_a,
        arm_b,
        suite,
        task,
        max(tokens_a) as tokens_a,
        round,
        cast(count(*) as integer) as n_sizes,
        regr_slope(diff, x) as slope,
        case
            when n_sizes > 2
                then sqrt(greatest(regr_syy(diff, x) / regr_sxx(diff, x) - slope * slope, 0) / (n_sizes - 2))
        end as se
    from points
    group by arm_a, arm_b, suite, task, round, point
    having count(distinct x) > 1 and count(distinct size) = count(*)
),

quantiles as ({{ t_values('n_sizes - 2', 'fits') }})

select
    fits.*,
    {{ interval('fits.slope', 'quantiles.t * nullif(fits.se, 0)', 'false') }},
    {{ ref('t_p_value') }}(fits.slope / nullif(fits.se, 0), fits.n_sizes - 2) as p_value
from fits
left join quantiles on fits.n_sizes - 2 = quantiles.df
order by fits.arm_a, fits.arm_b, fits.suite, fits.task nulls first, fits.tokens_a
