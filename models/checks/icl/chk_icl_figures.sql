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

ranges as (
    select
        *,
        min(value) over same as lowest,
        max(value) over same as highest
    from figures
    window same as (partition by hash(kind, arm, size, tokens, suite, task, m, seed, is_in_range))
)

select
    concat(load_id, ' ', location) as subject_id,
    * exclude (lowest, highest),
    if(is_in_range, highest - lowest, null) as spread,
    if(value = lowest, highest, lowest) as other_value
from ranges
