with

sides as materialized (
    select
        s.*,
        {{ seed_terms('s', 's.pool', 's.has_error') }} as terms,
        list_transform(
            [s.n_seeds - 1, {{ pooled_df('s.n_seeds', 's.pool') }}], lambda df: {{ ref('t_quantile') }}(0.975, df)
        ) as ts
    from {{ ref('overall_sides') }}(benchmarks, k, protocol) as s
    where s.is_last or all_steps
)

select
    sides.name as config,
    sides.step,
    sides.value,
    {{ seed_interval('sides', 'case when sides.n_seeds = 1 then 0 else sides.ts[1] end', 'sides.terms.share') }},
    sides.n_benchmarks,
    sides.n_seeds,
    case
        when sides.value is not null then sqrt(sides.terms.share + coalesce(power(sides.se_questions, 2), 0))
    end as se,
    {{ seed_interval('sides', 'sides.ts[2]', 'sides.terms.pooled_share', 'pooled_ci') }},
    sides.pool.df as pool_df,
    case when sides.is_reported then 'reported' when not sides.is_reported then 'computed' end as basis,
    sides.note
from sides
order by
    case when sides.higher_is_better then -sides.value else sides.value end, sides.name, sides.step
