with

parts as (select * from {{ ref('scope_parts') }}),

members as (
    select
        version_id,
        min(part_id) filter (where is_naming) as naming_part_id,
        min(counts_part_id) as counts_part_id,
        {{ set_hash('part_id') }} as parts_id,
        bool_and(is_complete) as is_complete,
        max(recorded_at) as recorded_at,
        max(declared_questions) filter (where not has_counts) as promised_questions,
        max(declared_samples) filter (where not has_counts) as promised_samples
    from parts
    group by version_id
),

figures as (
    select
        parts.version_id,
        count(*) as n_figures,
        {{ set_hash('f.slice, f.metric, f.k, cast(f.value as float)') }} as fingerprint
    from {{ ref('stg_figures') }} as f
    inner join parts on f.part_id = parts.part_id
    group by parts.version_id
),

versions as (
    select
        members.* exclude (naming_part_id),
        named.record_id,
        -- The names without any suffix, and the run's before a seed was added to it.
        coalesce(names.run, named.run) as bare_run,
        coalesce(names.config, named.config) as bare_config,
        named.run as given_run,
        origins.suffix as origin_suffix,
        named.seed,
        named.step,
        named.benchmark,
        case
            when counted.listed_questions < named.unchecked_limit
                then nullif(trim(replace(',' || named.protocol, ',limit=' || named.unchecked_limit, ''), ','), '')
            else coalesce(named.protocol, counted.protocol)
        end as protocol,
        named.grader,
        named.seeded_run,
        named.draw_key,
        named.settings_key,
        named.home,
        named.home = 'inbox' as is_logged,
        named.shard,
        named.n_shards,
        named.temperature,
        named.max_tokens,
        named.higher_is_better,
        named.total_questions,
        named.is_seed_doubtful,
        named.benchmark_name,
        named.contract,
        named.run_from_columns,
        named.start_run,
        counted.has_ids,
        greatest(counted.listed_questions, summaries.n_questions) as listed_questions,
        counted.is_aligned,
        counted.is_reduced,
        counted.has_every_k,
        counted.has_unread_verdicts,
        named.is_identity_guessed and named.seeks is not null as is_unpaired,
        counted.declared_questions,
        counted.declared_samples,
        coalesce(counted.source_file, named.source_file) as source_file,
        named.source_file as naming_file,
        coalesce(counted.location, named.location) as location,
        coalesce(figures.n_figures, 0) as n_figures,
        coalesce(
            summaries.fingerprint,
            -- Figures alone are the same version as the counts that came with those very figures.
            case when figures.fingerprint is not null then min(summaries.fingerprint) over same_figures end,
            figures.fingerprint,
            0
        ) as fingerprint
    from members
    inner join parts as named on members.naming_part_id = named.part_id
    left join {{ ref('scope_run_names') }} as names on named.seeded_run = names.seeded_run
    left join ({{ origin_suffixes('parts') }}) as origins
        on named.config = origins.config and named.named_within = origins.named_within
    left join parts as counted on members.counts_part_id = counted.part_id
    left join {{ ref('int_count_summaries') }} as summaries on members.counts_part_id = summaries.part_id
    left join figures on members.version_id = figures.version_id
    window same_figures as (
        partition by hash(
            named.seeded_run, named.step, named.benchmark, named.protocol, named.grader, figures.fingerprint,
            coalesce(cast(members.recorded_at as varchar), named.home)
        )
    )
),

keyed as materialized (
    select
        *,
        hash(seeded_run, origin_suffix, step, benchmark, protocol, grader) as identity_key
    from versions
)

-- Most versions have their identity to themselves, and need none of the work that tells versions apart.
select
    *,
    identity_key in (select others.identity_key from keyed as others group by all having count(*) > 1) as is_shared
from keyed
