with

labels as (
    select * from {{ ref('stg_question_labels') }}
    where value is not null and question is not null
),

parts as (select * from {{ ref('scope_all_parts') }}),

benchmarks as (select distinct benchmark from parts where benchmark is not null),

declared as (
    select
        *,
        not is_benchmark_guessed or benchmark in (select benchmarks.benchmark from benchmarks) as is_placed
    from labels
    where part_id is null
),

examples as (
    select benchmark, min(part_id) as part_id
    from {{ ref('all_question_sets') }}
    where has_ids and benchmark is not null and exists (select 1 from declared where not declared.is_placed)
    group by benchmark, question_set_id
),

asked as (
    select distinct examples.benchmark, counts.question
    from {{ ref('all_part_counts') }} as counts
    inner join examples on counts.part_id = examples.part_id
),

stated as (
    select parts.benchmark, labels.question, labels.label, labels.value, false as is_declared
    from labels
    inner join parts on labels.part_id = parts.part_id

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
    * exclude (is_declared, value),
    case
        when is_declared or bool_and(value is not null) over (partition by benchmark, label, is_declared) then value
    end as value
from settled
order by benchmark, label, question
