{{ config(materialized='view', tags=['spark']) }}

select cast(part_id as bigint) as count_set_id, position, question, question_hash, n, correct, partial_score
from {{ ref('all_part_counts') }}

union all

select count_set_id, position, question, question_hash, n, correct, partial_score
from {{ ref('all_pooled_counts') }}
