with

marks as materialized (
    select versions.evaluation_id, marked.*
    from {{ ref('stg_marked_samples') }} as marked
    inner join {{ ref('int_versions_ranked') }} as versions on marked.part_id = versions.counts_part_id
    {{ without_replaced_questions('marked') }}
    where versions.status = 'current'
),

published as materialized (
    select * from {{ ref('int_published') }}
    where evaluation_id in (select marks.evaluation_id from marks)
),

-- Each question's samples as published, and what taking the marked ones out or putting them in changes.
terms as (
    select
        kinds.evaluation_id,
        kinds.mark,
        counts.question,
        counts.n,
        counts.n * {{ question_score('counts') }} as total,
        false as is_change
    from {{ ref('all_counts') }} as counts
    inner join published on counts.count_set_id = published.count_set_id
    inner join (select distinct evaluation_id, mark from marks) as kinds
        on published.evaluation_id = kinds.evaluation_id

    union all

    select evaluation_id, mark, question, case when is_counted then -1 else 1 end as n, n * score, true
    from marks
),

questions as (
    select
        evaluation_id,
        mark,
        question,
        sum(total) filter (where not is_change) / sum(n) filter (where not is_change) as published_score,
        sum(total) / nullif(sum(n), 0) as other_score,
        count(*) filter (where is_change) as n_marked
    from terms
    group by evaluation_id, mark, question
),

summed as (
    select
        evaluation_id,
        mark,
        sum(n_marked) as n_marked,
        round(avg(published_score), 6) as value,
        coalesce(cast(round(avg(other_score), 6) + 0 as varchar), 'unknown') as other_value,
        array_to_string(min(question, 5) filter (where n_marked > 0), ', ')
        || case when count(*) filter (where n_marked > 0) > 5 then ' and more' else '' end as questions
    from questions
    group by evaluation_id, mark
    having value is not null
),

kinds (mark, rule, wording, other_way, remedy) as (
    values
    (
        'failure_mark', 'failure_marks',
        'samples have the score -1, which marks a failure, and are unscored', 'with',
        'Judge them again. If -1 is a real score, call the column `reward`.'
    ),
    (
        'errored', 'errored_samples',
        'samples ended in an error and count as they were scored', 'without',
        'Run them again, or blank their scores to leave them out.'
    ),
    (
        'absent', 'absent_samples',
        'samples are absent and count as 0', 'without',
        'Find out why they failed.'
    ),
    (
        'repeated', 'repeated_rows',
        'rows are repeated or replaced by later ones, and count as samples', 'without',
        'Delete the earlier rows, or number the samples in a column `sample`.'
    )
)

select
    kinds.rule,
    published.evaluation_id,
    {{ identity('published') }},
    published.source_file,
    format(
        '{} {} (questions {}). The mean is {}, and {} {} them.',
        summed.n_marked, kinds.wording, summed.questions, summed.value, summed.other_value, kinds.other_way
    ) as message,
    kinds.remedy
from summed
inner join kinds on summed.mark = kinds.mark
inner join published on summed.evaluation_id = published.evaluation_id
