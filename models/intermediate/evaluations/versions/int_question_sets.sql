{{ config(tags=['spark']) }}

with

examples as (
    select
        question_set_id,
        min(part_id) as part_id
    from {{ ref('int_count_summaries') }}
    group by question_set_id
)

select
    examples.question_set_id,
    counts.question,
    count(*) as n_rows
from {{ ref('all_part_counts') }} as counts
inner join examples on counts.part_id = examples.part_id
group by examples.question_set_id, counts.question
