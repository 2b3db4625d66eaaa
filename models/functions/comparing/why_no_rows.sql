with

names as materialized (select distinct unnest([cast(a as varchar), cast(b as varchar)]) as name),

known as materialized (
    select distinct 'run or configuration with results' as kind, c.name from {{ ref('all_sides') }} as c
    union all
    select distinct 'benchmark or suite', unnest([c.benchmark, 'overall']) from {{ ref('all_sides') }} as c
    union all
    select distinct 'slice', s.slice from {{ ref('all_slice_estimates') }} as s where slice is not null
    union all
    select distinct 'label', l.label from {{ ref('config_labels') }} as l where label is not null
    union all
    select distinct 'label', l.label from {{ ref('question_labels') }} as l where label is not null
),

given as (
    select 'run or configuration with results' as kind, names.name from names
    union all
    select
        unnest(['benchmark or suite', 'slice', 'label']),
        unnest([cast(benchmark as varchar), cast(slice as varchar), lower(label)])
),

-- One row per name and board, of those asked for.
holdings as materialized (
    select
        c.name,
        c.benchmark,
        c.protocol,
        c.grader,
        concat_ws(', ', c.benchmark, 'protocol ' || coalesce(c.protocol, 'unknown'), 'grader ' || c.grader) as board,
        list_sort(list(c.step) filter (where c.step is not null)) as steps,
        count(c.step) filter (where c.is_complete and not c.is_borrowed) as n_checkpoints,
        bool_and(c.is_partial) as is_partial,
        bool_and(c.has_counts) as has_counts,
        bool_or(c.has_counts and c.has_ids) as has_questions,
        max(c.n_samples) as n_samples,
        min(c.shortfall) filter (where c.is_last) as shortfall
    from {{ ref('all_sides') }} as c
    where
        (c.name in (select names.name from names) or coalesce(a, b) is null)
        and case when benchmark = 'overall' then not c.is_suite else {{ is_asked_benchmark('c') }} end
    group by c.name, c.benchmark, c.protocol, c.grader
),

summaries as (
    select
        case when coalesce(a, b) is null then 'The warehouse' else h.name end as subject,
        max(h.n_checkpoints) as n_checkpoints,
        bool_or(h.has_questions) as has_questions,
        max(h.n_samples) as n_samples
    from holdings as h
    group by subject
),

reasons as (
    select
        1 as place,
        format('No {} is called {}.', given.kind, given.name) || concat(' The nearest is ' || (
            select arg_max(near.name, jaro_winkler_similarity(lower(near.name), lower(given.name)))
            from known as near
            where near.kind = given.kind and jaro_winkler_similarity(lower(near.name), lower(given.name)) > 0.7
        ) || '.') as reason
    from given
    anti join known on given.kind = known.kind and given.name = known.name
    where given.name is not null

    union all

    select 2, format('Results of {} were rejected. See audit.rejections.', names.name)
    from names
    where names.name in (select unnest([r.run, r.config]) from {{ ref('all_rejections') }} as r)

    union all

    select 2, format('{} has no result on {}.', names.name, benchmark)
    from names
    semi join known on names.name = known.name and known.kind like 'run%'
    anti join holdings on names.name = holdings.name

    union all

    select 3, format('{} and {} have no complete results with the same benchmark, protocol and grader.', a, b)
    where
        (select count(distinct holdings.name) from holdings where a is not null and b is not null) = 2
        and not exists (
            select 1
            from holdings as one
            inner join holdings as other on one.name != other.name and {{ fits('one', 'other') }}
            where not one.is_partial and not other.is_partial
        )

    union all

    select 4, s.subject || unnest([
        case
            when not s.has_questions then
                ' has no question rows with ids, which compare_questions, crossover, difficulty, clustered_scores and '
                || 'question_quality need.'
        end,
        case
            when s.n_samples < k then format(' has at most {} samples of a question, and k is {}.', s.n_samples, k)
        end,
        case
            when s.n_checkpoints < 2 and b is null
                then ' has fewer than two complete, numbered checkpoints, which trend and best_checkpoint need.'
        end
    ])
    from summaries as s

    union all

    select 4, format(
        'pass@{} is stored for no evaluation, and leaderboard_at needs that. List it under k in evalhouse.yml.', k
    )
    where k > 1 and a is null and k not in (select s.k from {{ ref('latest_scores') }} as s where s.k is not null)

    union all

    select 4, format('matched needs two configurations that differ in {} and agree on all other labels.', label)
    where lower(label) in (select l.label from {{ ref('config_labels') }} as l)

    union all by name

    select
        5 as place,
        h.name as holder,
        h.name || ' has ' || concat_ws(
            ', ',
            h.board,
            case
                when len(h.steps) > 6 then format('{} steps from {} to {}', len(h.steps), h.steps[1], h.steps[-1])
                else 'step ' || array_to_string(h.steps, ' ')
            end,
            case when h.is_partial then 'partial' end
        ) || concat('. ' || h.shortfall) || '.' as reason
    from holdings as h
    where coalesce(a, b) is not null
)

select reasons.reason, reasons.holder
from reasons
where reasons.reason is not null
order by reasons.place, reasons.holder != a, reasons.reason
