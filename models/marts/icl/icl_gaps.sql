with

means as (
    select * from {{ ref('int_icl_means') }}
),

-- A single seed has no variance of its own. It borrows that of its arm's other sizes at the same point.
lenders as (
    select
        alone.arm, alone.size, alone.tokens, alone.suite, alone.task,
        other.seed_variance as variance,
        other.n_seeds - 1 as df
    from means as alone
    inner join means as other on {{ same('alone', 'other', ['arm', 'suite', 'task']) }}
    where
        alone.n_seeds = 1 and other.n_seeds > 1 and alone.size != other.size
        and {{ checkpoints_match('alone', 'other') }}
    qualify
        row_number() over (
            partition by alone.arm, alone.size, alone.tokens, alone.suite, alone.task, other.size
            order by abs(alone.tokens - other.tokens), other.tokens
        ) = 1
),

pooled as (
    select
        arm, size, tokens, suite, task,
        sum(df * variance) / sum(df) as variance,
        sum(df) as df
    from lenders
    group by arm, size, tokens, suite, task
),

sides as materialized (
    select
        means.*,
        coalesce(pooled.variance, means.seed_variance) / means.n_seeds as squared_se,
        coalesce(pooled.df, means.n_seeds - 1) as df,
        pooled.df is not null as is_borrowed
    from means
    left join pooled on {{ same('means', 'pooled', ['arm', 'size', 'tokens', 'suite', 'task']) }}
),

-- Each checkpoint meets only its nearest in the other arm.
pairs as materialized (
    select
        a.arm as arm_a,
        b.arm as arm_b,
        a.size,
        a.n_params,
        a.suite,
        a.task,
        a.tokens as tokens_a,
        b.tokens as tokens_b,
        coalesce(a.round, b.round) as round,
        a.n_seeds as n_seeds_a,
        b.n_seeds as n_seeds_b,
        a.mean as value_a,
        b.mean as value_b,
        a.mean - b.mean as diff,
        sqrt(a.squared_se + b.squared_se) as se,
        case
            when se > 0 then power(se, 4) / (power(a.squared_se, 2) / a.df + power(b.squared_se, 2) / b.df)
        end as welch_df,
        nullif(concat_ws(', ', if(a.is_borrowed, a.arm, null), if(b.is_borrowed, b.arm, null)), '')
            as variance_borrowed_for,
        abs(a.tokens - b.tokens) as distance
    from sides as a
    inner join sides as b on {{ same('a', 'b', ['size', 'suite', 'task']) }}
    where a.arm != b.arm and {{ checkpoints_match('a', 'b') }}
    window
        of_a as (partition by a.arm, b.arm, a.size, a.suite, a.task, a.tokens order by distance, b.tokens),
        of_b as (partition by a.arm, b.arm, a.size, a.suite, a.task, b.tokens order by distance, a.tokens)
    qualify row_number() over of_a = 1 and row_number() over of_b = 1
),

quantiles as ({{ t_values('welch_df', 'pairs') }})

select
    pairs.* exclude (distance, welch_df, variance_borrowed_for),
    pairs.welch_df as df,
    {{ difference_interval('pairs.diff', 'quantiles.t * pairs.se', 'true') }},
    {{ t_p_value('pairs.diff / nullif(pairs.se, 0)', 'pairs.welch_df') }} as p_value,
    pairs.variance_borrowed_for
from pairs
left join quantiles on pairs.welch_df = quantiles.df
order by pairs.arm_a, pairs.arm_b, pairs.suite, pairs.task nulls first, pairs.tokens_a, pairs.n_params
