with

versions as (
    select * from {{ ref('int_versions_ranked') }}
    where status = 'current'
),

grouped as (
    select
        evaluation_id,
        arg_min(version_id, (counts_part_id is null, settings_key is null, source_file, version_id)) as version_id,
        {{ set_hash('parts_id') }} as parts_id,
        list(
            { 'draw_key': draw_key, 'fingerprint': fingerprint, 'path': source_file, 'settings_key': settings_key }
        ) as current_versions,
        bool_and(is_complete) as is_complete,
        bool_and(higher_is_better) as higher_is_better,
        coalesce(bool_or(is_reduced), false) as is_reduced,
        coalesce(bool_or(has_unread_verdicts), false) as has_unread_verdicts,
        max(total_questions) as total_questions,
        coalesce(bool_and(has_ids), false) as has_ids,
        max(recorded_at) as recorded_at,
        max(promised_questions) as promised_questions,
        max(promised_samples) as promised_samples,
        max(listed_questions) as listed_questions,
        -- Check each sampling seed's file for truncation before adding them up, since the sum would hide it.
        min(versions.listed_questions) filter (where versions.listed_questions < versions.promised_questions)
            as short_draw_questions,
        bool_or(is_aligned) as is_aligned,
        bool_or(has_every_k) as has_every_k,
        sum(n_figures) > 0 as has_figures
    from versions
    group by evaluation_id
),

shards as (
    select p.evaluation_id, p.shard, p.n_shards, r.status in ('current', 'duplicate', 'close') as is_counted
    from {{ ref('int_versions_named') }} as p
    left join {{ ref('int_versions_ranked') }} as r on p.version_id = r.version_id
    where p.shard is not null

    union all

    select p.evaluation_id, unread.shard, null, false
    from {{ ref('int_versions_named') }} as p
    inner join {{ ref('scope_unread_results') }} as unread
        on p.bare_config = unread.config and {{ same('p', 'unread', ['seed', 'step', 'benchmark']) }}
    where p.shard is not null and unread.shard is not null
),

-- A gap in the numbers is a missing shard, unless they are far enough apart to be the places of first questions.
short_of_shards as (
    select
        evaluation_id,
        count(distinct shard) filter (where is_counted) as n_shards_found,
        greatest(
            max(n_shards),
            count(distinct shard),
            case
                when count(distinct shard) > 1 and max(shard) <= 4 * count(distinct shard)
                    then max(shard) - least(min(shard), 1) + 1
            end
        ) as n_shards_wanted
    from shards
    where evaluation_id not in (
        select a.evaluation_id from versions as a where a.shard is null and a.counts_part_id is not null
    )
    group by evaluation_id
    having n_shards_found < n_shards_wanted
),

summaries as (
    select * from {{ ref('int_count_summaries') }}
    union all
    select * from {{ ref('int_pooled_summaries') }}
),

-- Fewer questions or samples than another file promises: those counts never become a score.
with_counts as (
    select
        grouped.*,
        coalesce(grouped.short_draw_questions, greatest(summaries.n_questions, grouped.listed_questions))
            as found_questions,
        summaries.n_samples as found_samples,
        case
            when not grouped.has_unread_verdicts
                then greatest(grouped.promised_samples, case when grouped.is_aligned then summaries.max_samples end)
        end as wanted_samples,
        coalesce(found_questions < grouped.promised_questions or found_samples < wanted_samples, false) as is_cut_short,
        -- More draws have arrived since the figures were worked out.
        coalesce(grouped.is_aligned and found_samples > grouped.promised_samples and not is_cut_short, false)
            as has_stale_figures,
        case when not is_cut_short then count_sets.count_set_id end as count_set_id
    from grouped
    left join {{ ref('int_count_sets') }} as count_sets on grouped.evaluation_id = count_sets.evaluation_id
    left join summaries on count_sets.count_set_id = summaries.part_id
),

reported_ks as (
    select
        evaluation_id,
        list(distinct k) as ks
    from {{ ref('int_figures') }}
    where k is not null
    group by evaluation_id
)

select
    with_counts.*,
    {{ identity('lead') }},
    lead.seeded_run,
    lead.bare_config,
    lead.given_run,
    lead.settings_key,
    lead.is_seed_doubtful,
    short_of_shards.* exclude (evaluation_id),
    lead.source_file,
    lead.location,
    lead.temperature,
    lead.max_tokens,
    lead.benchmark_name,
    lead.contract,
    lead.start_run,
    coalesce(summaries.n_questions, with_counts.promised_questions) as n_questions,
    -- Nothing says how many samples are behind a score that sums several up, so it gives no pass@k.
    case when not with_counts.is_reduced then coalesce(summaries.n_samples, with_counts.promised_samples) end
        as n_samples,
    case when not with_counts.is_reduced then summaries.max_samples end as max_samples,
    summaries.is_bounded,
    summaries.question_set_id,
    summaries.text_set_id,
    hash(
        lead.benchmark, lead.protocol, lead.grader, coalesce(summaries.n_questions, with_counts.promised_questions),
        case when with_counts.has_ids then summaries.question_set_id end
    ) as set_key,
    list_sort(list_distinct(list_filter(
        list_concat(
            list_transform(range(21), lambda i: cast(1 << i as integer)),
            [summaries.n_samples],
            reported_ks.ks,
            case when with_counts.has_every_k then cast(generate_series(1, summaries.n_samples) as integer[]) end,
            {{ setting('k', 'integer[]') }}
        ),
        lambda k: k between 1 and summaries.n_samples and summaries.is_bounded and not with_counts.is_reduced
    ))) as ks
from with_counts
inner join versions as lead on with_counts.version_id = lead.version_id
left join summaries on with_counts.count_set_id = summaries.part_id
left join short_of_shards on with_counts.evaluation_id = short_of_shards.evaluation_id
left join reported_ks on with_counts.evaluation_id = reported_ks.evaluation_id
