with

broken as (
    select subject_id as version_id, rule, expected, observed, remedy from {{ ref('gx_versions') }}

    union all by name

    select
        parts.version_id,
        parts.source_file,
        parts.location,
        failures.* exclude (subject_id)
    from {{ ref('gx_figures') }} as failures
    inner join {{ ref('chk_figures') }} as figures on failures.subject_id = figures.subject_id
    inner join {{ ref('scope_parts') }} as parts on figures.part_id = parts.part_id

    union all by name

    select
        version_id,
        'not_cut_short' as rule,
        concat_ws(', ', promised_questions || ' questions', wanted_samples || ' samples of each') as expected,
        concat_ws(', ', found_questions || ' questions', found_samples || ' samples of each') as observed,
        'Supply the whole file. Until then, the reported figures stand.' as remedy
    from {{ ref('int_evaluations') }}
    where is_cut_short

    union all by name

    select
        version_id,
        'one_version' as rule,
        {{ both_values('ranked', wants_a_date='mismatch is null') }},
        case mismatch
            when 'shards' then concat(
                'The paths name different shards, and the ids are the same. If each shard numbers its own questions, ',
                'name a column that tells them apart with --column question=NAME. If they are more samples, list the ',
                'run under pool_reruns. If they are no shards, build each with its own --set run=NAME.'
            )
            when 'texts'
                then 'The same ids have other texts. Forget one file, or build each with its own --set prompt=NAME.'
            else 'Forget one of them, put a date in both names, or list the run under pool_reruns.'
        end as remedy
    from {{ ref('int_versions_ranked') }} as ranked
    where status = 'conflicting'
)

select
    coalesce(broken.source_file, versions.source_file) as source_file,
    coalesce(broken.location, versions.location) as location,
    {{ identity('versions') }},
    broken.rule,
    broken.expected,
    broken.observed,
    broken.remedy
from broken
inner join {{ ref('int_versions_named') }} as versions on broken.version_id = versions.version_id
where versions.exclusion_reason is null
