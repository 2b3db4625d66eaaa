{{ config(materialized='view') }}

select
    benchmark,
    question,
    label,
    value
from {{ ref('benchmark_question_labels') }}
where value is not null and benchmark is not null
