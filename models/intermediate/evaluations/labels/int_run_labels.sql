with

labels as (select * from {{ ref('stg_run_labels') }} where value is not null),

runs as (select * from {{ ref('int_runs') }}),

-- A table of labels may name a run in any of these ways.
keys as (
    select distinct
        runs.run,
        unnest([runs.run, runs.seeded_run, runs.config, names.config, names.given_run]) as key
    from runs
    inner join {{ ref('scope_run_names') }} as names on runs.seeded_run = names.seeded_run
),

stated as (
    select versions.run, labels.label, labels.value, 3 as precedence
    from labels
    inner join {{ ref('scope_parts') }} as parts on labels.part_id = parts.part_id
    inner join {{ ref('int_versions_ranked') }} as versions on parts.version_id = versions.version_id
    where versions.status in ('current', 'duplicate') and versions.run in (select runs.run from runs)

    union

    select keys.run, labels.label, labels.value, case when keys.key = keys.run then 1 else 2 end as precedence
    from labels
    inner join keys on labels.run = keys.key
)

select
    run,
    label,
    case when count(*) = 1 then min(value) end as value
from stated
group by run, label, precedence
qualify precedence = min(precedence) over (partition by run, label)
