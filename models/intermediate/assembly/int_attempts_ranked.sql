-- One row per sound attempt, with its standing among the versions in its slot. The macro `standings` has the rule.
with

attempts as not materialized ({{ sound_attempts() }}),

rivals as materialized (
    select
        attempts.* exclude (slot),
        slots.* exclude (attempt_id),
        profiles.max_samples,
        profiles.question_set_id,
        profiles.text_set_id,
        greatest(attempts.listed_questions, attempts.promised_questions) as size
    from attempts
    inner join {{ ref('int_slots') }} as slots on attempts.attempt_id = slots.attempt_id
    left join {{ ref('int_part_profiles') }} as profiles on attempts.counts_part_id = profiles.part_id
),

headlines as materialized (
    select
        rivals.attempt_id,
        avg({{ question_score('counts') }}) as value,
        {{ standard_error('var_pop(' ~ question_score('counts') ~ ')', 'count(*)') }} as se
    from {{ ref('stg_question_counts') }} as counts
    inner join rivals on counts.part_id = rivals.counts_part_id
    group by rivals.attempt_id

    union all

    select
        rivals.attempt_id,
        figures.value,
        case
            when isfinite(figures.se) then figures.se
            when figures.is_rate and figures.value between 0 and 1 and rivals.size > 0
                then {{ standard_error('figures.value * (1 - figures.value)', 'rivals.size') }}
        end
    from {{ source('raw', 'figures') }} as figures
    inner join {{ ref('stg_parts') }} as parts on figures.part_id = parts.part_id
    inner join rivals on parts.attempt_id = rivals.attempt_id
    where rivals.counts_part_id is null
    qualify row_number() over (
        partition by rivals.attempt_id
        order by figures.slice is not null, figures.metric != 'mean', figures.metric, figures.k, figures.value
    ) = 1
),

compared as materialized (
    select
        *,
        -- These are no reruns of each other, so neither a date nor a close score can choose among them.
        case
            when count(distinct shard) over contest > 1 and bool_and(shard is not null) over contest then 'shards'
            when count(distinct text_set_id) over (partition by evaluation_id, slot, question_set_id) > 1 then 'texts'
        end as mismatch,
        is_complete and coalesce(size >= max(size) filter (where is_complete) over contest, true) as is_whole
    from rivals
    where outdated_by is null
    window contest as (partition by evaluation_id, slot)
),

incumbents as (
    select
        hash(evaluation_id, fingerprint) as version_key,
        hash(evaluation_id, path) as file_key
    from {{ source('raw', 'incumbents') }}
),

versions as (
    select
        hash(compared.evaluation_id, compared.slot) as contest,
        compared.attempt_id as version_id,
        compared.source_file as path,
        compared.fingerprint,
        compared.is_whole or coalesce(compared.mismatch = 'shards', false) as is_complete,
        case when compared.mismatch is null then compared.recorded_at end as recorded_at,
        case when compared.mismatch is null then compared.max_samples end as n_samples,
        headlines.value,
        case when compared.mismatch is null then headlines.se end as se,
        (compared.counts_part_id is null, -compared.n_figures) as preference,
        hash(compared.evaluation_id, compared.fingerprint) in (select i.version_key from incumbents as i)
            as was_published,
        hash(compared.evaluation_id, compared.source_file) in (select i.file_key from incumbents as i)
            as is_from_published_file
    from compared
    left join headlines on compared.attempt_id = headlines.attempt_id
),

judged as (
    select
        rivals.attempt_id,
        rivals.evaluation_id,
        rivals.slot,
        rivals.counts_part_id,
        case
            when rivals.outdated_by is not null then 'superseded'
            when
                standings.standing = 'superseded' and standings.rival_merit != 'later'
                and rivals.is_copied and rivals.is_complete
                then 'duplicate'
            else standings.standing
        end as standing,
        headlines.value,
        compared.mismatch,
        coalesce(rivals.outdated_by, standings.rival_path) as rival_path,
        standings.rival_value,
        coalesce(standings.rival_merit, 'later') as rival_merit
    from rivals
    left join compared on rivals.attempt_id = compared.attempt_id
    left join ({{ standings('versions') }}) as standings on rivals.attempt_id = standings.version_id
    left join headlines on rivals.attempt_id = headlines.attempt_id
),

-- A piece is a shard or a draw that others add to. Its figures are its own, and not the evaluation's.
pieces as (
    select
        * exclude (evaluation_id, counts_part_id),
        is_part and count(*) filter (where is_part) over (partition by evaluation_id) > 1 as is_piece,
        count(counts_part_id) filter (where standing = 'current') over (partition by evaluation_id) > 0
            as has_any_counts
    from (select *, standing = 'current' and slot != '' and slot not like 'figure:%' as is_part from judged)
)

select
    attempts.* replace (coalesce(pieces.slot, attempts.slot, '') as slot),
    coalesce(pieces.standing, 'current') as standing,
    coalesce(pieces.is_piece, false) as is_piece,
    pieces.* exclude (attempt_id, slot, standing, is_part, is_piece)
from attempts
left join pieces on attempts.attempt_id = pieces.attempt_id
