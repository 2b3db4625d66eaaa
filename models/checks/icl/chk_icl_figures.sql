with

labels as (
    select distinct suite, label, task from {{ ref('icl_task_cells') }}
),

figures as (
    select
        figures.* replace (coalesce(labels.task, figures.task) as task),
        checkpoints.arm,
        checkpoints.size,
        checkpoints.tokens,
        checkpoints.source_file,
        coalesce(figures.value between 0 and 1, false) as is_in_range
    from {{ ref('stg_icl_figures') }} as figures
    inner join {{ ref('chk_icl_checkpoints') }} as checkpoints on figures.checkpoint_id = checkpoints.checkpoint_id
    left join labels on figures.suite = labels.suite and figures.task = labels.label
),

keyed as materialized (
    select
        *,
        concat(load_id, ' ', location) as subject_id,
        hash(kind, arm, size, tokens, suite, task, m, seed) as result_key
    from figures
),

-- Five decimals are the fewest that the harness prints.
disputed as (
    select result_key from keyed
    where is_in_range
    group by result_key
    having max(value) - min(value) > 1e-5
),

candidates as (
    select
        keyed.result_key,
        keyed.subject_id as candidate_id,
        keyed.source_file as path,
        hash(round(keyed.value, 5)) as fingerprint,
        true as is_complete,
        loads.recorded_at,
        null::integer as n_samples,
        keyed.value,
        null::double as se,
        0 as preference,
        {{ incumbency('keyed.source_file', 'keyed.load_id') }}
    from keyed
    inner join {{ ref('stg_loads') }} as loads on keyed.load_id = loads.load_id
    where keyed.is_in_range and keyed.result_key in (select * from disputed)
)

select
    keyed.* exclude (result_key),
    {{ icl_run('keyed') }},
    judged.* exclude (result_key, candidate_id, value),
    {{ both_values('judged') }},
    case when judged.status = 'conflicting' then observed end as contradiction
from keyed
left join ({{ statuses('candidates') }}) as judged on keyed.subject_id = judged.candidate_id
