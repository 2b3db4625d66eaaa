with

mentions as (
    select run, seeded_run, config, seed from {{ ref('scope_all_parts') }}
    union
    select run, seeded_run, config, seed from {{ ref('stg_planned_runs') }}
),

named as (
    select
        *,
        count(distinct seeded_run) over (partition by run) > 1 as is_shared
    from mentions
    where run is not null
)

select
    seeded_run,
    case when bool_or(is_shared) then seeded_run else max(run) end as run,
    min(run) as given_run,
    arg_min(config, (config = run, config)) as config
from named
group by seeded_run
