-- One row per attempt, with the evaluation that it is a version of.
--
-- Checkpoints often share a model name. Where files that name no step give one identity other results
-- in other folders, the differing part of the path is added to the run's name.
with

attempts as (
    select
        a.* replace (coalesce(names.run, a.run) as run, coalesce(names.config, a.config) as config),
        a.record_id not in (
            select broken.record_id
            from {{ source('raw', 'attempt_failures') }} as failures
            inner join {{ ref('int_attempts') }} as broken
                on cast(failures.subject_id as integer) = broken.attempt_id
        ) as is_sound
    from {{ ref('int_attempts') }} as a
    left join {{ ref('int_run_names') }} as names on a.seeded_run = names.seeded_run
),

reruns as ({{ selectors('pool_reruns') }}),

exclusions as ({{ selectors('exclude', ', reason varchar') }}),

marked as (
    select
        attempts.*,
        (select count(*) > 0 from reruns where {{ selects('reruns', 'attempts') }}) as is_pooled
    from attempts
),

clashes as (
    select
        seeded_run,
        min(attempt_id) as clash_id,
        list(distinct folder) as folders
    from marked
    where is_sound and step is null and not is_pooled
    group by seeded_run, benchmark, protocol, grader, slot
    having count(distinct folder) > 1 and count(distinct fingerprint) > 1
),

clashing_parts as (
    select
        clash_id,
        seeded_run,
        folder,
        unnest(string_split(folder, '/')) as part,
        n_folders
    from (
        select
            * exclude (folders),
            unnest(folders) as folder,
            len(folders) as n_folders
        from clashes
    )
),

counted_parts as (
    select
        *,
        count(distinct folder) over (partition by clash_id, part) as n_sharing
    from clashing_parts
),

differences as (
    select distinct
        seeded_run,
        array_to_string(list_filter(string_split(folder, '/'), lambda p: list_contains(parts, p)), '/') as qualifier,
        rarest_part
    from (
        select
            seeded_run,
            folder,
            list(part) as parts,
            arg_min(part, (n_sharing, part)) as rarest_part
        from counted_parts
        where n_sharing < n_folders
        group by clash_id, seeded_run, folder
    )
),

-- The run's other benchmarks in those folders belong to the same checkpoints, clash or not.
qualifiers as (
    select
        stepless.attempt_id,
        '@' || arg_max(differences.qualifier, (length(differences.qualifier), differences.qualifier)) as suffix
    from (
        select attempt_id, seeded_run, folder, unnest(string_split(folder, '/')) as part
        from marked
        where step is null
    ) as stepless
    -- Matching one part first keeps thousands of folders from each being tried against all.
    inner join differences on stepless.seeded_run = differences.seeded_run and stepless.part = differences.rarest_part
    where list_has_all(string_split(stepless.folder, '/'), string_split(differences.qualifier, '/'))
    group by stepless.attempt_id
),

placed as (
    select
        marked.* replace (
            marked.run || coalesce(qualifiers.suffix, '') as run,
            marked.config || coalesce(qualifiers.suffix, '') as config
        ),
        qualifiers.suffix
    from marked
    left join qualifiers on marked.attempt_id = qualifiers.attempt_id
)

select
    placed.*,
    {{ stable_id('concat(seeded_run, suffix), step, benchmark, protocol, grader') }} as evaluation_id,
    (select min(exclusions.reason) from exclusions where {{ selects('exclusions', 'placed') }}) as exclusion_reason
from placed
