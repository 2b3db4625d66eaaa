with recursive

runs as materialized (
    select
        parts.run,
        parts.seeded_run,
        parts.config,
        parts.start_run,
        count(*) as n_parts,
        -- A file that is read again gets new part ids, so they stand for its content.
        {{ set_hash('parts.part_id, parts.version_id, parts.naming_part_id, hash(files.digest)') }} as content_id
    from {{ ref('scope_all_parts') }} as parts
    left join {{ ref('stg_files') }} as files on parts.load_id = files.load_id
    group by parts.run, parts.seeded_run, parts.config, parts.start_run

    union all

    select run, seeded_run, config, null, 0, hash((run, seeded_run, config, seed, planned_steps))
    from {{ ref('stg_planned_runs') }}
),

ties as materialized (
    select distinct
        {{ base_name('config') }} as config,
        unnest([{{ base_name('run') }}, {{ base_name('seeded_run') }}, {{ base_name('config') }}]) as name
    from runs
),

edges as materialized (select config as one, name as other from ties union select name, config from ties),

-- Each name takes the least name that its ties lead to, until none changes.
families (name, family) {{ using_key('name') }} as (
    select distinct name, name as family from ties

    union all

    select edges.other, min(families.family)
    from families
    inner join edges on families.name = edges.one
    inner join recurring.families as known on edges.other = known.name
    where families.family < known.family
    group by edges.other
),

inputs as (
    select config as name, n_parts, content_id from runs
    union all
    select run, 0, hash((run, label, value)) from {{ ref('stg_run_labels') }} where part_id is null
    union all
    select config, 0, hash(unread) from {{ ref('scope_unread_results') }} as unread
),

contents as materialized (
    select families.family, sum(inputs.n_parts) as n_parts, {{ set_hash('inputs.content_id') }} as content_id
    from inputs
    inner join families on {{ base_name('inputs.name') }} = families.name
    group by families.family
),

starts as (
    select
        own.family,
        list(distinct origin.family) as start_families,
        hash(list_sort(list(distinct contents.content_id))) as content_id
    from runs
    inner join families as own on {{ base_name('runs.config') }} = own.name
    inner join families as origin on {{ base_name('runs.start_run') }} = origin.name and runs.start_run is not null
    inner join contents on origin.family = contents.family
    group by own.family
),

settings as (
    select {{ set_hash('key, cast(value as varchar)') }} as content_id
    from {{ ref('stg_settings') }}
    where key not in ('contamination', 'lineage', 'pool')
)

select
    families.name,
    families.family,
    contents.n_parts,
    starts.start_families,
    hash(hash(contents.content_id), starts.content_id, settings.content_id) as content_id
from families
inner join contents on families.family = contents.family
left join starts on families.family = starts.family
cross join settings
