with

members as (
    select * from {{ ref('int_ensemble_members') }}
),

scored as (
    select * from members

    union all by name

    select ensemble_id, arm, size, tokens, section, cell, source_file
    from {{ ref('chk_ensemble_cells') }}
    where n_seeds > 1
),

failed as (
    select distinct subject_id as ensemble_id from {{ ref('gx_ensemble_cells') }}
)

select
    scored.ensemble_id,
    scored.block_id,
    scored.target_set_id,
    scored.arm,
    scored.size,
    scored.tokens,
    scored.section,
    scored.cell,
    scored.seed,
    scores.n_trials,
    scores.acc,
    scores.acc_mean,
    scores.p_correct,
    scored.rounding is not null as is_rounded,
    case
        when scored.ensemble_id is null then 'waiting'
        when failed.ensemble_id is not null then 'rejected'
        else 'good'
    end as status,
    scored.source_file
from scored
left join {{ ref('int_ensemble_scores') }} as scores
    on scored.ensemble_id = scores.ensemble_id and scored.block_id is not distinct from scores.block_id
left join failed on scored.ensemble_id = failed.ensemble_id
