with

means as not materialized (select * from {{ ref('all_seed_means') }} where pool_id is not null),

pools as (
    select
        pool_id,
        {{ seed_pool('means', 'n_seeds > 1') }} as pool,
        unnest(list(distinct n_seeds)) as n_seeds
    from means
    group by pool_id
),

sized as materialized (select *, {{ pooled_df('n_seeds', 'pool') }} as df from pools where pool is not null)

select sized.pool_id, sized.n_seeds, sized.pool, quantiles.t
from sized
inner join ({{ t_values('df', 'sized') }}) as quantiles on sized.df = quantiles.df
