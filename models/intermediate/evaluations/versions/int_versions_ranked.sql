with

versions as not materialized ({{ sound_versions() }}),

rivals as materialized (
    select
        versions.* exclude (draw_key),
        draw_keys.* exclude (version_id),
        summaries.max_samples,
        summaries.question_set_id,
        summaries.text_set_id,
        greatest(versions.listed_questions, versions.promised_questions) as size
    from versions
    inner join {{ ref('int_draw_keys') }} as draw_keys on versions.version_id = draw_keys.version_id
    left join {{ ref('int_count_summaries') }} as summaries on versions.counts_part_id = summaries.part_id
),

headlines as materialized (
    select
        rivals.version_id,
        avg({{ question_score('counts') }}) as value,
        {{ standard_error('var_pop(' ~ question_score('counts') ~ ')', 'count(*)') }} as se
    from {{ ref('all_part_counts') }} as counts
    inner join rivals on counts.part_id = rivals.counts_part_id
    group by rivals.version_id

    union all

    select
        rivals.version_id,
        figures.value,
        case
            when isfinite(figures.se) then figures.se
            when figures.is_rate and figures.value between 0 and 1 and rivals.size > 0
                then {{ standard_error('figures.value * (1 - figures.value)', 'rivals.size') }}
        end
    from {{ ref('stg_figures') }} as figures
    inner join {{ ref('scope_parts') }} as parts on figures.part_id = parts.part_id
    inner join rivals on parts.version_id = rivals.version_id
    where rivals.counts_part_id is null
    qualify row_number() over (
        partition by rivals.version_id
        order by figures.slice is not null, figures.metric != 'mean', figures.metric, figures.k, figures.value
    ) = 1
),

compared as materialized (
    select
        *,
        -- These are no reruns of each other, so neither a date nor a close score can choose among them.
        case
            when count(distinct shard) over same_key > 1 and bool_and(shard is not null) over same_key then 'shards'
            when count(distinct text_set_id) over (partition by evaluation_id, draw_key, question_set_id) > 1
                then 'texts'
        end as mismatch,
        is_complete and coalesce(size >= max(size) filter (where is_complete) over same_key, true) as is_whole
    from rivals
    where outdated_by is null
    window same_key as (partition by evaluation_id, draw_key)
),

candidates as (
    select
        hash(compared.evaluation_id, compared.draw_key) as result_key,
        compared.version_id as candidate_id,
        compared.source_file as path,
        compared.fingerprint,
        compared.is_whole or coalesce(compared.mismatch = 'shards', false) as is_complete,
        case when compared.mismatch is null then compared.recorded_at end as recorded_at,
        case when compared.mismatch is null then compared.max_samples end as n_samples,
        headlines.value,
        case when compared.mismatch is null then headlines.se end as se,
        (compared.counts_part_id is null, -compared.n_figures) as preference,
        hash(compared.evaluation_id, compared.fingerprint)
        in (select hash(i.evaluation_id, i.fingerprint) from {{ ref('stg_incumbents') }} as i) as was_published,
        hash(compared.evaluation_id, compared.source_file)
        in (select hash(i.evaluation_id, i.path) from {{ ref('stg_incumbents') }} as i) as is_from_published_file
    from compared
    left join headlines on compared.version_id = headlines.version_id
),

judged as (
    select
        rivals.version_id,
        rivals.evaluation_id,
        rivals.draw_key,
        rivals.counts_part_id,
        case
            when rivals.outdated_by is not null and rivals.is_copied then 'duplicate'
            when rivals.outdated_by is not null then 'superseded'
            when
                statuses.status = 'superseded' and statuses.rival_merit != 'later'
                and rivals.is_copied and rivals.is_complete
                then 'duplicate'
            else statuses.status
        end as status,
        headlines.value,
        compared.mismatch,
        rivals.replaced_questions,
        rivals.amended_by,
        coalesce(rivals.outdated_by, statuses.rival_path) as rival_path,
        statuses.rival_value,
        coalesce(statuses.rival_merit, 'later') as rival_merit
    from rivals
    left join compared on rivals.version_id = compared.version_id
    left join ({{ statuses('candidates') }}) as statuses on rivals.version_id = statuses.candidate_id
    left join headlines on rivals.version_id = headlines.version_id
),

-- A piece is a shard or a draw that others add to. Its figures are its own, and not the evaluation's.
pieces as (
    select
        * exclude (evaluation_id, counts_part_id),
        is_part and count(*) filter (where is_part) over (partition by evaluation_id) > 1 as is_piece,
        count(counts_part_id) filter (where status = 'current') over (partition by evaluation_id) > 0
            as has_any_counts
    from (select *, status = 'current' and draw_key != '' and draw_key not like 'figure:%' as is_part from judged)
)

select
    versions.* replace (coalesce(pieces.draw_key, versions.draw_key, '') as draw_key),
    coalesce(pieces.status, 'current') as status,
    coalesce(pieces.is_piece, false) as is_piece,
    pieces.* exclude (version_id, draw_key, status, is_part, is_piece)
from versions
left join pieces on versions.version_id = pieces.version_id
