-- One row per rule that an evaluation broke.
with

attempts as (select * from {{ ref('int_attempts_placed') }}),

ranked as (select * from {{ ref('int_attempts_ranked') }}),

broken as (
    select
        attempts.attempt_id,
        failures.* exclude (subject_id)
    from {{ source('raw', 'attempt_failures') }} as failures
    inner join attempts on cast(failures.subject_id as integer) = attempts.attempt_id

    union all by name

    select
        parts.attempt_id,
        parts.source_file,
        parts.location,
        failures.* exclude (subject_id)
    from {{ source('raw', 'figure_failures') }} as failures
    inner join {{ ref('chk_figures') }} as figures on cast(failures.subject_id as bigint) = figures.subject_id
    inner join {{ ref('stg_parts') }} as parts on figures.part_id = parts.part_id

    union all by name

    select
        attempt_id,
        'not_cut_short' as rule,
        concat_ws(', ', promised_questions || ' questions', wanted_samples || ' samples of each') as expected,
        concat_ws(', ', found_questions || ' questions', found_samples || ' samples of each') as observed,
        'Supply the whole file. Until then, the reported figures stand.' as remedy
    from {{ ref('int_evaluations') }}
    where is_cut_short

    union all by name

    select
        attempt_id,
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
    from ranked
    where standing = 'conflicting'
)

select
    coalesce(broken.source_file, attempts.source_file) as source_file,
    coalesce(broken.location, attempts.location) as location,
    {{ identity('attempts') }},
    broken.rule,
    broken.expected,
    broken.observed,
    broken.remedy
from broken
inner join attempts on broken.attempt_id = attempts.attempt_id
where attempts.exclusion_reason is null
