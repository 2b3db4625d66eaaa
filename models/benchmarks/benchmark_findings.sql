with

published as not materialized (select * from {{ ref('all_evaluations') }}),

names as (
    select 'configuration' as kind, bare_config as name from published
    union
    select 'benchmark', benchmark from published
),

-- A reported score is set beside those of its grader, or if it names none, beside all.
plain_scores as (
    select
        *,
        max(value) filter (where value <= 1) over (partition by benchmark, grader) as own_fraction,
        max(value) filter (where value <= 1) over (partition by benchmark) as any_fraction,
        case when grader is null then any_fraction else own_fraction end as fraction
    from {{ ref('scores') }} as scores
    where metric in ('score', 'mean') and value > 0 and {{ higher_is_better('scores') }}
)

select
    'mixed_scales' as rule,
    published.evaluation_id,
    {{ identity('published') }},
    published.source_file,
    format('Its {} is {}, and others on this benchmark are fractions, such as {}.', metric, value, fraction) as message,
    'If it is a percentage, write its % sign.' as remedy
from plain_scores
inner join published on plain_scores.evaluation_id = published.evaluation_id
where basis = 'reported' and value between 10 and 100 and fraction is not null

union all by name

select
    'similar_names' as rule,
    format('The {}s "{}" are kept apart.', kind, string_agg(name, '" and "' order by name)) as message,
    case
        when kind = 'benchmark' then format(
            'If they are one, put this in evalhouse.yml: benchmarks: {{ "{{" }}{}: {{ "{{" }}aliases: {}{{ "}}}}" }}',
            to_json(max(name)),
            to_json(list_sort(list(name))[:-2])
        )
        else 'If they are one, spell it the same in every file.'
    end as remedy
from names
-- A point between digits tells 1.4b from 14b, and a plus sign one benchmark from another.
group by kind, regexp_replace(regexp_replace(lower(name), '([0-9])\.([0-9])', '\1+\2', 'g'), '[^\pL\pN+]', '', 'g')
having count(*) > 1

union all by name

select
    'unmet_benchmark_setting' as rule,
    stated.benchmark,
    'No result has the benchmark, protocol or grader that evalhouse.yml gives under benchmarks.' as message,
    'Spell them as marts.evaluations does.' as remedy
from ({{ stated_benchmarks() }}) as stated
where not exists (
    select 1 from published
    where
        published.benchmark = stated.benchmark
        and coalesce(stated.protocol = coalesce(published.protocol, 'unknown'), true)
        and coalesce(stated.grader = coalesce(published.grader, 'unknown'), true)
)

union all by name

select
    'label_disagrees' as rule,
    format('The label {} has several values within each of {} runs, where it is left out.', label, count(*)) as message,
    'Give it one value a run, in a table of labels.' as remedy
from (select unnest(labels, recursive := true) from {{ ref('all_runs') }})
where value is null
group by label

union all by name

select
    'label_disagrees' as rule,
    benchmark,
    format(
        'The label {} is left out for {} questions: {}.',
        label,
        count(*),
        case when benchmark is null then 'several benchmarks have those ids' else 'files disagree on it' end
    ) as message,
    'Give it in one table of labels, with a benchmark column.' as remedy
from {{ ref('benchmark_question_labels') }}
where value is null or benchmark is null
group by benchmark, label
