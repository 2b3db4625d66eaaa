select
    warm.arm,
    warm.size,
    warm.tokens,
    warm.suite,
    warm.task,
    warm.n_seeds,
    warm.mean as value,
    arms.start_arm,
    origin.tokens as start_tokens,
    origin.mean as start_value,
    arms.scratch_arm,
    gaps.tokens_b as scratch_tokens,
    gaps.value_b as scratch_value,
    gaps.diff,
    gaps.ci_low,
    gaps.ci_high,
    gaps.variance_borrowed_for
from {{ ref('int_icl_means') }} as warm
inner join {{ ref('icl_arms') }} as arms on warm.arm = arms.arm and arms.size is null and arms.scratch_arm is not null
left join {{ ref('int_icl_means') }} as origin
    on
        arms.start_arm = origin.arm
        and arms.start_round = origin.round
        and {{ same('warm', 'origin', ['size', 'suite', 'task']) }}
left join {{ ref('icl_gaps') }} as gaps
    on
        warm.arm = gaps.arm_a
        and arms.scratch_arm = gaps.arm_b
        and warm.tokens = gaps.tokens_a
        and {{ same('warm', 'gaps', ['size', 'suite', 'task']) }}
order by warm.arm, warm.n_params, warm.suite, warm.task nulls first, warm.tokens
