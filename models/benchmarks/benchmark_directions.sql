{{ config(materialized='view') }}

select distinct benchmark, grader
from {{ ref('all_evaluations') }}
where says_lower_is_better
