-- One row per sound attempt, with its standing among the versions of its evaluation: current, duplicate,
-- superseded or conflicting.
with

attempts as (
    select
        * replace (
            case
                when slot like 'figure:%' then slot
                when is_pooled then 'rerun:' || fingerprint
                -- A file that names no sampling seed may already hold the others' draws.
                when bool_or(slot is null and counts_part_id is not null) over (partition by evaluation_id) then ''
                else coalesce(slot, '')
            end as slot
        )
    from {{ ref('int_attempts_placed') }}
    where is_sound and exclusion_reason is null
),

compared as (
    select
        attempts.*,
        bool_and(attempts.recorded_at is not null) over (
            partition by attempts.evaluation_id, attempts.slot, attempts.is_complete
        ) as is_dated,
        coalesce(attempts.fingerprint = incumbents.fingerprint, false) as was_published,
        coalesce(attempts.source_file = incumbents.path, false) as is_from_published_file
    from attempts
    left join {{ source('raw', 'incumbents') }} as incumbents
        on attempts.evaluation_id = incumbents.evaluation_id and attempts.slot = incumbents.slot
),

ranked as (
    select
        *,
        rank() over (
            partition by evaluation_id, slot
            order by
                is_complete desc,
                case when is_dated then recorded_at end desc,
                was_published desc,
                is_from_published_file desc
        ) as place
    from compared
),

-- There is no winner where the first place is shared by versions that differ.
winners as (
    select
        evaluation_id,
        slot,
        arg_min(attempt_id, (counts_part_id is null, -n_figures, source_file, attempt_id)) as attempt_id
    from ranked
    where place = 1
    group by evaluation_id, slot
    having min(fingerprint) = max(fingerprint)
)

select
    ranked.* exclude (is_dated, was_published, is_from_published_file, place),
    winners.attempt_id as winner_id,
    case
        when ranked.attempt_id = winner.attempt_id then 'current'
        when ranked.fingerprint = winner.fingerprint then 'duplicate'
        when ranked.recorded_at < winner.recorded_at or winner.is_complete > ranked.is_complete then 'superseded'
        else 'conflicting'
    end as standing
from ranked
left join winners on ranked.evaluation_id = winners.evaluation_id and ranked.slot = winners.slot
left join ranked as winner on winners.attempt_id = winner.attempt_id
