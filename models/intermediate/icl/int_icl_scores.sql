-- One row per cell and seed that any file scores, and one for each ensemble, with what becomes of it.
with

checkpoints as (
    select * from {{ ref('chk_icl_checkpoints') }}
    where subject_id not in (select failed.subject_id from {{ source('raw', 'icl_checkpoint_failures') }} as failed)
),

failed as (
    select distinct cast(subject_id as bigint) as cell_id from {{ source('raw', 'icl_cell_failures') }}
),

offers as not materialized (
    select
        hash(checkpoints.arm, checkpoints.size, checkpoints.tokens, cells.section, cells.cell) as cell_key,
        cast(cells.cell_id as ubigint) as offer_id,
        checkpoints.arm,
        checkpoints.size,
        checkpoints.tokens,
        cells.section,
        cells.cell,
        cells.n_trials,
        cells.chance,
        scores.* exclude (load_id, cell_id, acc_mean),
        -- The harness leaves it out where an answer has one position.
        coalesce(scores.acc_mean, scores.acc) as acc_mean,
        'reported' as basis,
        2 as preference,
        failed.cell_id is not null as is_rejected,
        checkpoints.created_at,
        checkpoints.source_file
    from {{ source('raw', 'icl_cells') }} as cells
    inner join checkpoints on cells.checkpoint_id = checkpoints.checkpoint_id
    inner join {{ source('raw', 'icl_scores') }} as scores on cells.cell_id = scores.cell_id
    left join failed on cells.cell_id = failed.cell_id

    union all by name

    select
        hash(arm, size, tokens, section, cell) as cell_key,
        ensemble_id as offer_id,
        * exclude (ensemble_id, block_id, target_set_id, is_rounded, standing),
        'computed' as basis,
        -- The harness scored each seed before it rounded the probabilities, which can turn a near tie.
        if(is_rounded, 3, 1) as preference,
        standing = 'rejected' as is_rejected
    from {{ ref('int_ensemble_results') }}
    where standing != 'waiting'
),

-- Nearly every score has no rival, and need not be ranked.
contested as (
    select cell_key, seed from offers where not is_rejected and seed is not null group by all having count(*) > 1
),

ranked as (
    select
        offers.cell_key,
        offers.seed,
        offers.offer_id,
        offers.basis,
        offers.created_at,
        row_number() over rivals as place,
        max(offers.chance) over (partition by offers.cell_key) as any_chance,
        first(offers.created_at) over peers as latest_at,
        first(offers.source_file) over peers as latest_file,
        first(offers.acc) over peers as latest_acc,
        hash(offers.n_trials, offers.acc, offers.acc_mean, round(offers.p_correct, 6)) as content,
        content != first(content) over peers as differs
    from offers
    semi join contested on offers.cell_key = contested.cell_key and offers.seed = contested.seed
    where not offers.is_rejected
    window
        rivals as (
            partition by offers.cell_key, offers.seed
            order by offers.preference, offers.created_at desc nulls last, offers.source_file
        ),
        peers as (
            partition by offers.cell_key, offers.seed, offers.basis
            order by offers.created_at desc nulls last, offers.source_file
        )
),

judged as (
    select
        *,
        bool_or(differs and not coalesce(created_at < latest_at, false))
            over (partition by cell_key, seed, basis) as is_undecided
    from ranked
)

select
    offers.* exclude (is_rejected, preference, created_at)
    replace (coalesce(offers.chance, judged.any_chance) as chance),
    case
        when offers.is_rejected then 'rejected'
        when judged.is_undecided then 'conflicting'
        when judged.differs then 'superseded'
        when judged.place > 1 then 'repeated'
        else 'current'
    end as standing,
    if(judged.differs, judged.latest_file, null) as other_file,
    if(judged.differs, judged.latest_acc, null) as other_acc
from offers
left join judged on offers.offer_id = judged.offer_id and offers.seed = judged.seed
