with

rounds as (
    select arm, size, tokens, max(round) as round from {{ ref('chk_icl_checkpoints') }} group by all
)

select
    points.arm,
    points.size,
    points.tokens,
    rounds.round,
    sizes.n_params,
    points.suite,
    points.task,
    {{ seed_moments('points.value') }},
    avg(points.chance) as chance,
    max(points.basis) as basis
from {{ ref('int_icl_points') }} as points
inner join rounds on points.arm = rounds.arm and points.size = rounds.size and points.tokens = rounds.tokens
left join {{ ref('icl_sizes') }} as sizes on points.size = sizes.size
where points.kind != 'mcurves' and points.value is not null
group by points.arm, points.size, points.tokens, rounds.round, sizes.n_params, points.suite, points.task
