{{ config(materialized='view') }}

select published.benchmark, published.grader
from {{ ref('all_evaluations') }} as published
left join ({{ stated_benchmarks() }}) as stated
    on
        published.benchmark = stated.benchmark
        and coalesce(stated.grader = coalesce(published.grader, 'unknown'), true)
where coalesce(not stated.higher_is_better, published.says_lower_is_better)
group by published.benchmark, published.grader
