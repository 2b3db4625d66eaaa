{{ config(materialized='view') }}

select
    boards.benchmark,
    boards.protocol,
    boards.grader,
    coalesce(stated.n_questions, boards.n_questions) as n_questions,
    boards.higher_is_better,
    coalesce(stated.label, boards.benchmark) as label,
    boards.n_configs,
    boards.is_rate
from {{ ref('benchmark_boards') }} as boards
left join ({{ stated_benchmarks() }}) as stated on boards.benchmark = stated.benchmark
where boards.place = 1
order by boards.benchmark
