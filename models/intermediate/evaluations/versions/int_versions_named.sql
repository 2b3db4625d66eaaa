-- Checkpoints often share a model name. Where files that name neither a step nor a seed give one identity other results
-- in other folders, the differing part of the path is added to the run's name.
with

versions as not materialized (
    select
        a.*,
        settings.suffix as settings_suffix,
        concat(a.origin_suffix, settings.suffix) as suffixes,
        a.bare_run || suffixes as run,
        a.bare_config || suffixes as config
    from {{ ref('int_versions') }} as a
    left join {{ ref('int_setting_suffixes') }} as settings
        on concat(a.bare_config, a.origin_suffix) = settings.base_config and a.settings_key = settings.settings_key
),

reruns as ({{ selectors('pool_reruns') }}),

exclusions as ({{ selectors('exclude', ', reason varchar') }}),

pooled as (
    select distinct versions.version_id from versions
    inner join reruns on {{ selects('reruns', 'versions') }}
),

stepless as materialized (
    select version_id, run, home, identity_key, is_shared, draw_key, counts_part_id, fingerprint
    from versions
    where step is null and seed is null
),

rivals as materialized (
    select
        *,
        hash(identity_key, run, {{ own_draw_key('identity_key, run') }}) as clash_id
    from stepless
    where is_shared and version_id not in (select pooled.version_id from pooled)
),

-- Shards have no question in common, and agree with the file that they were merged into.
disputed as (
    select rivals.clash_id
    from rivals
    inner join {{ ref('int_rival_cells') }} as cells on rivals.version_id = cells.version_id
    group by rivals.clash_id, cells.cell
    having min(rivals.home) != max(rivals.home) and min(cells.outcome) != max(cells.outcome)
),

clashes as materialized (
    select
        clash_id,
        min(run) as run,
        list(distinct home) as folders
    from rivals
    group by clash_id
    having
        len(folders) > 1
        and min(fingerprint) != max(fingerprint)
        and (
            clash_id in (select disputed.clash_id from disputed)
            or not bool_and(version_id in (select cells.version_id from {{ ref('int_rival_cells') }} as cells))
        )
),

differences as (
    select distinct clashes.run, parts.qualifier, parts.rarest_part
    from ({{ differing_parts('clashes') }}) as parts
    inner join clashes on parts.clash_id = clashes.clash_id
),

-- The run's other benchmarks in those folders belong to the same checkpoints, clash or not.
qualifiers as (
    select
        split.version_id,
        '@' || arg_max(differences.qualifier, (length(differences.qualifier), differences.qualifier)) as suffix
    from (select version_id, run, home, unnest(string_split(home, '/')) as part from stepless) as split
    -- Matching one part first keeps thousands of folders from each being tried against all.
    inner join differences on split.run = differences.run and split.part = differences.rarest_part
    where list_has_all(string_split(split.home, '/'), string_split(differences.qualifier, '/'))
    group by split.version_id
),

named as (
    select
        versions.* exclude (suffixes) replace (
            versions.run || coalesce(qualifiers.suffix, '') as run,
            versions.config || coalesce(qualifiers.suffix, '') as config
        ),
        qualifiers.suffix as folder_suffix,
        versions.version_id in (select pooled.version_id from pooled) as is_pooled
    from versions
    left join qualifiers on versions.version_id = qualifiers.version_id
)

select
    named.*,
    {{ stable_id(
        'concat(seeded_run, origin_suffix, settings_suffix, folder_suffix), step, benchmark, protocol, grader'
    ) }} as evaluation_id,
    (select min(exclusions.reason) from exclusions where {{ selects('exclusions', 'named') }}) as exclusion_reason
from named
