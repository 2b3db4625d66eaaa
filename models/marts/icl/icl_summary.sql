with

means as (
    select * from {{ ref('int_icl_means') }} where task is null
),

quantiles as ({{ t_values('n_seeds - 1', 'means') }})

select
    means.arm,
    means.size,
    means.tokens,
    means.suite,
    means.n_seeds,
    means.mean as value,
    quantiles.t * sqrt(means.seed_variance / means.n_seeds) as half_width,
    {{ interval('means.mean', 'half_width') }},
    means.chance,
    means.seed_min,
    means.seed_max,
    means.round,
    means.n_params,
    means.basis
from means
left join quantiles on means.n_seeds - 1 = quantiles.df
order by means.arm, means.n_params, means.size, means.tokens, means.suite
