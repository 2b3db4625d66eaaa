with

seeded as (
    select
        *,
        case
            when not coalesce(metric in ('acc', 'acc_mean'), false) then 'a metric other than acc or acc_mean'
            when not coalesce(role in ('curve', 'task', 'headline'), false)
                then 'a role other than curve, task or headline'
            when count(*) over (partition by suite, task, m) > 1 then 'two rows for one m'
            when count(*) filter (where role != 'curve') over (partition by suite, task) > 1
                then 'two rows whose role is task or headline'
        end as fault
    from {{ ref('icl_task_cells') }}
),

-- icl_task_cells.csv may be the user's own, and a slip in it would change every headline.
task_cells as materialized (
    select * exclude (fault)
    from seeded
    where case
        when fault is null then true
        else error(concat('In icl_task_cells.csv, the task ', suite, '/', task, ' has ', fault, '.'))
    end
),

from_cells as (
    select
        scores.arm,
        scores.size,
        scores.tokens,
        task_cells.suite,
        task_cells.task,
        task_cells.m,
        task_cells.role,
        scores.seed,
        case
            when scores.status != 'current' then null
            when task_cells.metric = 'acc' then scores.acc
            else scores.acc_mean
        end as recomputed,
        if(scores.status = 'current', scores.chance, null) as chance,
        if(scores.status = 'current', scores.n_trials, null) as n_trials,
        scores.status in ('rejected', 'conflicting') as is_set_aside
    from {{ ref('int_icl_scores') }} as scores
    inner join task_cells on scores.section = task_cells.section and scores.cell = task_cells.cell
    where scores.seed is not null
),

reported as (
    select
        kind, arm, size, tokens, suite, task, m, seed,
        value as reported,
        subject_id as figure_id
    from {{ ref('chk_icl_figures') }}
    where
        status is distinct from 'superseded'
        and subject_id not in (select failed.subject_id from {{ ref('gx_icl_figures') }} as failed)
        and checkpoint_id not in (
            select failed.subject_id from {{ ref('gx_icl_checkpoints') }} as failed
        )
),

offers as (
    select 'mcurves' as kind, * from from_cells
    union all by name
    select 'tasks' as kind, * exclude (m) from from_cells where role != 'curve'
    union all by name
    select * from reported
),

points as materialized (
    select
        kind, arm, size, tokens, suite, task, m, seed,
        max(offers.recomputed) as recomputed,
        min(offers.reported) as reported,
        min_by(figure_id, offers.reported) as figure_id,
        max(chance) as chance,
        max(n_trials) as n_trials,
        -- A table was made from the cells, so it can't stand in for one that is bad.
        max(offers.recomputed) is null and coalesce(bool_or(is_set_aside), false) as is_barred
    from offers
    group by kind, arm, size, tokens, suite, task, m, seed
),

tasks as materialized (
    select
        points.* replace (
            coalesce(points.m, task_cells.m) as m,
            coalesce(points.chance, task_cells.chance) as chance
        ),
        task_cells.role,
        task_cells.label,
        if(points.is_barred, null, coalesce(points.recomputed, points.reported)) as value,
        points.recomputed is not null as is_computed,
        {{ agrees('points.reported', 'points.recomputed', '0.5e-5') }} as agrees
    from points
    left join task_cells
        on
            points.suite = task_cells.suite
            and points.task = task_cells.task
            and if(points.kind = 'tasks', task_cells.role != 'curve', points.m = task_cells.m)
    where points.kind != 'headline'
),

suites as (
    select suite, count(*) as n_tasks, avg(chance) as chance from task_cells where role = 'headline' group by suite
),

headline_offers as (
    select * from tasks where kind = 'tasks' and role = 'headline'
    union all by name
    select * from points where kind = 'headline'
),

headlines as (
    select
        offered.arm,
        offered.size,
        offered.tokens,
        offered.suite,
        offered.seed,
        coalesce(count(offered.value) = suites.n_tasks, false) as is_whole,
        is_whole and bool_and(offered.is_computed) as is_from_cells,
        -- Added in a fixed order, so that equal seeds have equal headlines.
        if(is_whole, list_avg(list_sort(list(offered.value))), null) as recomputed,
        if(is_whole, avg(offered.chance), suites.chance) as chance,
        max(offered.reported) filter (where offered.kind = 'headline') as reported,
        max(offered.figure_id) filter (where offered.kind = 'headline') as figure_id,
        bool_or(offered.is_barred) as is_barred
    from headline_offers as offered
    left join suites on offered.suite = suites.suite
    group by offered.arm, offered.size, offered.tokens, offered.suite, offered.seed, suites.n_tasks, suites.chance
),

all_points as (
    select * from tasks

    union all by name

    select
        'headline' as kind,
        * exclude (is_whole, is_from_cells),
        is_from_cells as is_computed,
        -- A mean of printed tasks carries their rounding too.
        {{ agrees('reported', 'recomputed', 'if(is_from_cells, 0.5e-5, 1e-5)') }} as agrees,
        case
            when is_barred then null
            when is_from_cells or not agrees then recomputed
            else coalesce(reported, recomputed)
        end as value
    from headlines
)

select
    * exclude (is_computed, is_barred, role),
    if(is_computed, 'computed', 'reported') as basis
from all_points
