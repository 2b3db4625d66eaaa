{{ config(materialized='view') }}

with

means as (
    select own.*, pools.t, pools.pool, {{ pooled_share('own', 'pools.pool') }} as share
    from {{ ref('all_seed_means') }} as own
    left join {{ ref('benchmark_seed_pools') }} as pools on own.pool_id = pools.pool_id and own.n_seeds = pools.n_seeds
)

select
    config,
    step,
    benchmark,
    protocol,
    grader,
    metric,
    k,
    value,
    partial_value,
    n_seeds,
    n_seeds_expected,
    se_questions,
    se,
    ci_low,
    ci_high,
    seed_min,
    seed_max,
    sqrt(share + coalesce(power(se_questions, 2), 0)) as pooled_se,
    {{ seed_interval('means', 't', 'share', 'pooled_ci') }},
    pool.df as pool_df
from means
