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
    select distinct cast(subject_id as ubigint) as ensemble_id from {{ source('raw', 'ensemble_cell_failures') }}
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
    end as standing,
    scored.source_file
from scored
left join {{ ref('int_ensemble_scores') }} as scores
    on scored.ensemble_id = scores.ensemble_id and scored.block_id is not distinct from scores.block_id
left join failed on scored.ensemble_id = failed.ensemble_id
