with

checkpoints as (
    select * from {{ ref('chk_icl_checkpoints') }}
    where subject_id not in (select failed.subject_id from {{ ref('gx_icl_checkpoints') }} as failed)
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
        cells.cell_id in (select failed.subject_id from {{ ref('gx_icl_cells') }} as failed) as is_rejected,
        checkpoints.created_at,
        checkpoints.source_file,
        checkpoints.load_id
    from {{ ref('stg_icl_cells') }} as cells
    inner join checkpoints on cells.checkpoint_id = checkpoints.checkpoint_id
    inner join {{ ref('stg_icl_scores') }} as scores on cells.cell_id = scores.cell_id

    union all by name

    select
        hash(arm, size, tokens, section, cell) as cell_key,
        ensemble_id as offer_id,
        * exclude (ensemble_id, block_id, target_set_id, is_rounded, status),
        'computed' as basis,
        -- The harness scored each seed before it rounded the probabilities, which can turn a near tie.
        if(is_rounded, 3, 1) as preference,
        status = 'rejected' as is_rejected
    from {{ ref('int_ensemble_results') }}
    where status != 'waiting'
),

-- Nearly every score has no rival, and need not be ranked.
contested as (
    select cell_key, seed from offers where not is_rejected and seed is not null group by all having count(*) > 1
),

-- A score that was computed from probabilities is no rival of one that was reported.
candidates as materialized (
    select
        hash(offers.cell_key, offers.seed, offers.basis) as result_key,
        hash(offers.offer_id, offers.seed) as candidate_id,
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
        candidates.offer_id,
        candidates.seed,
        statuses.* exclude (result_key, candidate_id, value),
        max(candidates.chance) over (partition by candidates.cell_key) as any_chance,
        candidates.preference > min(candidates.preference) filter (where statuses.status in ('current', 'conflicting'))
            over (partition by candidates.cell_key, candidates.seed) as has_better_basis
    from candidates
    inner join ({{ statuses('candidates') }}) as statuses on candidates.candidate_id = statuses.candidate_id
)

select
    offers.* exclude (is_rejected, preference, created_at, load_id)
    replace (coalesce(offers.chance, judged.any_chance) as chance),
    case
        when offers.is_rejected then 'rejected'
        when judged.status = 'duplicate' or (judged.status = 'current' and judged.has_better_basis) then 'repeated'
        else coalesce(judged.status, 'current')
    end as status,
    {%- for name in ['rival_path', 'rival_value', 'rival_merit'] %}
    case when judged.status not in ('current', 'duplicate') then judged.{{ name }} end
        as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from offers
left join judged on offers.offer_id = judged.offer_id and offers.seed = judged.seed
