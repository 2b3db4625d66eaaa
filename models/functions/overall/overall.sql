with

shown as (select * from {{ ref('overall_sides') }}(benchmarks, k, protocol) as s where s.is_last or all_steps),

sides as ({{ with_seed_intervals('shown') }})

select
    sides.name as config,
    sides.step,
    sides.value,
    sides.ci_low,
    sides.ci_high,
    sides.n_benchmarks,
    sides.n_seeds,
    case
        when sides.value is not null then sqrt(sides.terms.share + coalesce(power(sides.se_questions, 2), 0))
    end as se,
    sides.pooled_ci_low,
    sides.pooled_ci_high,
    sides.pool.df as pool_df,
    case when sides.is_reported then 'reported' when not sides.is_reported then 'computed' end as basis,
    sides.note
from sides
order by
    case when sides.higher_is_better then -sides.value else sides.value end, sides.name, sides.step
