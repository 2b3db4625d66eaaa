with

scored as (
    select * from {{ ref('int_ensemble_members') }}

    union all by name

    select ensemble_id, arm, size, tokens, section, cell, source_file
    from {{ ref('chk_ensemble_cells') }}
    where n_seeds > 1
)

select
    scored.* exclude (checkpoint_id, is_named, rounding, n_target_sets),
    scores.n_trials,
    scores.acc,
    scores.acc_mean,
    scores.p_correct,
    scored.rounding is not null as is_rounded,
    case
        when scored.ensemble_id is null then 'waiting'
        when scored.ensemble_id in (select failed.subject_id from {{ ref('gx_ensemble_cells') }} as failed)
            then 'rejected'
        else 'good'
    end as status
from scored
left join {{ ref('int_ensemble_scores') }} as scores
    on scored.ensemble_id = scores.ensemble_id and scored.block_id is not distinct from scores.block_id
