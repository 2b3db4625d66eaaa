-- One row per choice that was made between versions, or about names, seeds and labels.
with

ranked as (select * from {{ ref('int_attempts_ranked') }}),

superseded as (select * from ranked where standing = 'superseded'),

involved as (
    select * from ranked
    where attempt_id in (select attempt_id from superseded union select winner_id from superseded)
),

headline_values as (
    select
        involved.attempt_id,
        avg({{ question_score('counts') }}) as value
    from {{ ref('stg_question_counts') }} as counts
    inner join involved on counts.part_id = involved.counts_part_id
    group by involved.attempt_id

    union all

    select
        involved.attempt_id,
        arg_min(figures.value, (figures.slice is not null, figures.metric != 'mean', figures.metric, figures.k))
    from {{ source('raw', 'figures') }} as figures
    inner join {{ ref('stg_parts') }} as parts on figures.part_id = parts.part_id
    inner join involved on parts.attempt_id = involved.attempt_id
    where involved.counts_part_id is null
    group by involved.attempt_id
)

select
    'superseded' as rule,
    superseded.evaluation_id,
    {{ identity('superseded') }},
    superseded.source_file,
    concat(
        'This version (', round(old.value, 6), ') is superseded by the ',
        case when winner.is_complete > superseded.is_complete then 'complete' else 'later' end,
        ' one (', round(new.value, 6), ') in ', winner.source_file, '.'
    ) as message,
    'To count both as draws of one model, list the run under pool_reruns.' as remedy
from superseded
inner join ranked as winner on superseded.winner_id = winner.attempt_id
left join headline_values as old on superseded.attempt_id = old.attempt_id
left join headline_values as new on superseded.winner_id = new.attempt_id

union all by name

select
    'told_apart_by_folder' as rule,
    run,
    min(source_file) as source_file,
    'Other folders hold other results under the same name and no step, so the folder was added to the name.'
        as message,
    format(
        'If the folders are checkpoints, say so with a pattern such as --pattern ''{}/*''.',
        regexp_replace(
            substr(min(folder), instr(min(folder), split_part(substr(min(suffix), 2), '/', 1))),
            '^([^/]*?)[0-9]*(/|$)', '\1{step}\2'
        )
    ) as remedy
from {{ ref('int_attempts_placed') }}
where suffix is not null
group by run

union all by name

select
    'excluded' as rule,
    run,
    format('{} results are left out: {}', count(*), exclusion_reason) as message,
    'Take the entry out of `exclude` to bring them back.' as remedy
from {{ ref('int_attempts_placed') }}
where exclusion_reason is not null
group by run, exclusion_reason

union all by name

select
    'missing_seed' as rule,
    config,
    format(
        'At {} of its checkpoints and benchmarks, not all {} seeds have a result, so the seed mean is null.',
        count(distinct hash(step, benchmark)), max(n_seeds_expected)
    ) as message,
    'Evaluate the missing seeds, or use partial_value knowingly.' as remedy
from {{ ref('int_seed_groups') }}
where n_members < n_seeds_expected
group by config

union all by name

select
    'label_disagrees' as rule,
    format('The label {} has several values within each of {} runs, where it is left out.', label, count(*)) as message,
    'Give it one value a run, in a table of labels.' as remedy
from {{ ref('int_run_labels') }}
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
from {{ ref('int_question_labels') }}
where value is null or benchmark is null
group by benchmark, label
