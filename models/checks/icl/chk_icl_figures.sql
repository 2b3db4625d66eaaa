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

keyed as (
    select *, hash(kind, arm, size, tokens, suite, task, m, seed) as figure_key from figures
),

disputed as (
    select
        figure_key,
        min(value) as lowest,
        max(value) as highest
    from keyed
    where is_in_range
    group by figure_key
    having lowest < highest
)

select
    concat(keyed.load_id, ' ', keyed.location) as subject_id,
    keyed.* exclude (figure_key),
    disputed.highest - disputed.lowest as spread,
    if(keyed.value = disputed.lowest, disputed.highest, disputed.lowest) as other_value
from keyed
left join disputed on keyed.figure_key = disputed.figure_key and keyed.is_in_range
