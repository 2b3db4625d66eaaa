{{ config(materialized='view') }}

select benchmark, question_set_id, min(part_id) as part_id
from {{ ref('all_question_sets') }}
where n_under_contract > 0
group by benchmark, question_set_id
qualify row_number() over (
    partition by benchmark order by sum(n_under_contract) desc, max(n_questions) desc, min(source_file), min(part_id)
) = 1
