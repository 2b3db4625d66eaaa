-- One row per row of headline.csv, tasks.csv and mcurves.csv.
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
    from {{ source('raw', 'icl_figures') }} as figures
    inner join {{ ref('chk_icl_checkpoints') }} as checkpoints on figures.checkpoint_id = checkpoints.checkpoint_id
    left join labels on figures.suite = labels.suite and figures.task = labels.label
),

keyed as materialized (
    select
        *,
        concat(load_id, ' ', location) as subject_id,
        hash(kind, arm, size, tokens, suite, task, m, seed) as contest
    from figures
),

-- Five decimals are the fewest that the harness prints.
disputed as (
    select contest from keyed
    where is_in_range
    group by contest
    having max(value) - min(value) > 1e-5
),

versions as (
    select
        keyed.contest,
        keyed.subject_id as version_id,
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
    inner join {{ source('raw', 'loads') }} as loads on keyed.load_id = loads.load_id
    where keyed.is_in_range and keyed.contest in (select * from disputed)
)

select
    keyed.* exclude (contest),
    judged.* exclude (contest, version_id, value),
    {{ both_values('judged') }},
    case when judged.standing = 'conflicting' then observed end as contradiction
from keyed
left join ({{ standings('versions') }}) as judged on keyed.subject_id = judged.version_id
