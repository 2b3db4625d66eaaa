-- One row per reported figure, as Great Expectations checks it. A null does not apply.
with

figures as (
    select
        f.*,
        scores.value as recomputed
    from {{ ref('int_figures') }} as f
    left join {{ ref('int_scores') }} as scores
        on
            f.evaluation_id = scores.evaluation_id
            and f.metric = scores.metric
            and {{ same('f', 'scores', ['slice', 'k']) }}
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
    window by_k as (partition by evaluation_id, slice, metric order by k, figure_id)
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
        when metric = 'mean_tokens' and record_id in (select record_id from figures where contract = 'nltower')
            then {{ contract_values('max_mean_tokens', 'double') }}
    end as max_mean_tokens
from compared
