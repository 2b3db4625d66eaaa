{{ config(materialized='plain_view', tags=['spark']) }}

-- One row per tally and question.
select cast(part_id as bigint) as tally_id, position, question, question_hash, n, correct, partial_score, is_bounded
from {{ ref('stg_question_counts') }}

union all

select tally_id, position, question, question_hash, n, correct, partial_score, is_bounded
from {{ ref('int_pooled_counts') }}
