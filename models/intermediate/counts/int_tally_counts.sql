{{ config(materialized='plain_view') }}

-- One row per tally and question.
select
    cast(part_id as bigint) as tally_id,
    * exclude (part_id)
from {{ ref('stg_question_counts') }}
union all by name
select * from {{ ref('int_pooled_counts') }}
