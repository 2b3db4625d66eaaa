with

evaluated as (
    select
        run,
        min(seeded_run) as seeded_run,
        min(config) as config,
        min(seed) as seed,
        max(step) as last_step
    from {{ ref('int_published') }}
    group by run
),

planned as (
    select
        names.run,
        names.seeded_run,
        names.config,
        min(plans.seed) as seed,
        max(plans.planned_steps) as planned_steps
    from {{ ref('stg_planned_runs') }} as plans
    inner join {{ ref('scope_run_names') }} as names on plans.seeded_run = names.seeded_run
    where {{ has_status('names.config', ['in_scope']) }}
    group by names.run, names.seeded_run, names.config
)

select
    coalesce(evaluated.run, planned.run) as run,
    coalesce(evaluated.seeded_run, planned.seeded_run) as seeded_run,
    coalesce(evaluated.config, planned.config) as config,
    coalesce(evaluated.seed, planned.seed) as seed,
    planned.planned_steps,
    evaluated.last_step,
    case
        when evaluated.run is null then 'missing'
        when evaluated.last_step >= planned.planned_steps then 'finished'
        when evaluated.last_step < planned.planned_steps then 'unfinished'
    end as status
from evaluated
full join planned on evaluated.seeded_run = planned.seeded_run
