with

matched as (
    select
        f.*,
        coalesce(f.piece_mean, scores.value) as recomputed,
        {{ standard_error('scores.variance', 'scores.n_questions') }} as recomputed_se,
        f.is_tentative and not coalesce(abs(f.value - recomputed) <= f.tolerance, false) as is_defined_otherwise
    from {{ ref('int_figures') }} as f
    left join {{ ref('int_scores') }} as scores
        on
            f.evaluation_id = scores.evaluation_id
            and f.piece_id is null
            and f.metric = scores.metric
            and {{ same('f', 'scores', ['slice', 'k']) }}
    where f.evaluation_id not in (
        select e.evaluation_id from {{ ref('int_evaluations') }} as e where e.has_stale_figures or e.has_unread_verdicts
    )
),

figures as (
    select * from matched
    where not is_defined_otherwise

    union all by name

    select * replace (name as metric, null as k, null as recomputed)
    from matched
    where is_defined_otherwise

    union all by name

    -- A standard error that is defined as ours is one more figure to reconcile.
    select
        * replace (
            -1 - figure_id as figure_id,
            'the standard error of ' || name as name,
            metric || '_se' as metric,
            se as value,
            recomputed_se as recomputed,
            -- Near 0, the square root magnifies the rounding of a variance.
            greatest(tolerance, 1e-6 * se, 1e-7) as tolerance,
            false as is_rate
        )
    from matched
    where is_se_comparable and not is_defined_otherwise and se is not null and recomputed_se is not null
),

compared as (
    select
        *,
        -- With no counts to go by, what one row says twice (coverage and pass@n) must still agree.
        case
            when metric = 'pass@k' and lag(k) over by_k = k and not is_lone then lag(value) over by_k
        end as restated,
        case when metric = 'pass@k' and lag(k) over by_k < k then lag(value - tolerance) over by_k end as floor
    from figures
    window by_k as (partition by evaluation_id, piece_id, slice, metric order by k, part_id, figure_id)
)

select
    figure_id as subject_id,
    evaluation_id,
    record_id,
    part_id,
    name,
    slice,
    metric,
    k,
    value,
    recomputed,
    tolerance,
    floor,
    coalesce(recomputed, restated) as reference,
    coalesce(isfinite(value), false) as is_finite,
    case when is_rate and is_finite then value end as rate,
    case when is_finite then abs(value - reference) end as gap,
    case when is_finite and floor is not null then value + tolerance end as ceiling,
    case when metric = 'mean_tokens' and is_finite then value end as mean_tokens,
    case
        when
            metric = 'mean_tokens'
            and record_id in (select p.record_id from {{ ref('scope_parts') }} as p where p.contract = 'nltower')
            then {{ contract_values('max_mean_tokens', 'double') }}
    end as max_mean_tokens
from compared
