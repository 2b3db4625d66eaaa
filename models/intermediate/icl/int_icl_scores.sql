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
        checkpoints.source_file,
        checkpoints.load_id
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

-- A score that was computed from probabilities is no version of one that was reported.
versions as materialized (
    select
        hash(offers.cell_key, offers.seed, offers.basis) as contest,
        hash(offers.offer_id, offers.seed) as version_id,
        offers.cell_key,
        offers.seed,
        offers.offer_id,
        offers.chance,
        offers.source_file as path,
        hash(offers.n_trials, offers.acc, offers.acc_mean, round(offers.p_correct, 6)) as fingerprint,
        true as is_complete,
        offers.created_at as recorded_at,
        offers.n_trials as n_samples,
        offers.acc as value,
        {{ standard_error('offers.acc * (1 - offers.acc)', 'offers.n_trials') }} as se,
        offers.preference,
        {{ incumbency('offers.source_file', 'coalesce(offers.load_id, 0)') }}
    from offers
    semi join contested on offers.cell_key = contested.cell_key and offers.seed = contested.seed
    where not offers.is_rejected
),

judged as (
    select
        versions.offer_id,
        versions.seed,
        standings.* exclude (contest, version_id, value),
        max(versions.chance) over (partition by versions.cell_key) as any_chance,
        versions.preference > min(versions.preference) filter (where standings.standing in ('current', 'conflicting'))
            over (partition by versions.cell_key, versions.seed) as has_better_basis
    from versions
    inner join ({{ standings('versions') }}) as standings on versions.version_id = standings.version_id
)

select
    offers.* exclude (is_rejected, preference, created_at, load_id)
    replace (coalesce(offers.chance, judged.any_chance) as chance),
    case
        when offers.is_rejected then 'rejected'
        when judged.standing = 'duplicate' or (judged.standing = 'current' and judged.has_better_basis) then 'repeated'
        else coalesce(judged.standing, 'current')
    end as standing,
    {%- for name in ['rival_path', 'rival_value', 'rival_merit'] %}
    case when judged.standing not in ('current', 'duplicate') then judged.{{ name }} end
        as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from offers
left join judged on offers.offer_id = judged.offer_id and offers.seed = judged.seed
