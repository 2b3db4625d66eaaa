-- One row per benchmark, question and label. A table of labels wins over columns beside results. A
-- column on which result files disagree describes samples, not questions, so all its values are null.
with

labels as (
    select * from {{ source('raw', 'question_labels') }}
    where value is not null and question is not null
),

attempts as (select * from {{ ref('int_attempts') }}),

benchmarks as (select distinct benchmark from attempts where benchmark is not null),

asked as (
    select distinct
        used.benchmark,
        sets.question
    from (
        select distinct attempts.benchmark, profiles.question_set_id
        from attempts
        inner join {{ ref('int_part_profiles') }} as profiles on attempts.counts_part_id = profiles.part_id
        where attempts.has_ids and attempts.benchmark is not null
    ) as used
    inner join {{ ref('int_question_sets') }} as sets on used.question_set_id = sets.question_set_id
),

declared as (
    select
        *,
        not is_benchmark_guessed or benchmark in (select benchmarks.benchmark from benchmarks) as is_placed
    from labels
    where part_id is null
),

stated as (
    select attempts.benchmark, labels.question, labels.label, labels.value, false as is_declared
    from labels
    inner join {{ ref('stg_parts') }} as parts on labels.part_id = parts.part_id
    inner join attempts on parts.attempt_id = attempts.attempt_id

    union

    select benchmark, question, label, value, true as is_declared
    from declared
    where is_placed

    union

    -- With no benchmark named, an id labels the one benchmark that has it. Null if several do.
    select owners.benchmark, declared.question, declared.label, declared.value, true as is_declared
    from declared
    inner join (
        select question, case when count(*) = 1 then min(benchmark) end as benchmark
        from asked
        group by question
    ) as owners on declared.question = owners.question
    where not declared.is_placed
),

settled as (
    select
        benchmark,
        question,
        label,
        is_declared,
        case when count(*) = 1 then min(value) end as value
    from stated
    group by benchmark, question, label, is_declared
    qualify is_declared = bool_or(is_declared) over (partition by benchmark, question, label)
)

select
    benchmark,
    question,
    label,
    is_declared,
    case
        when is_declared or bool_and(value is not null) over (partition by benchmark, label, is_declared) then value
    end as value
from settled
