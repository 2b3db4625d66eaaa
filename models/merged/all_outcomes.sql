{{ config(materialized='view') }}

select distinct n, cast(unnest(range(least_correct, least_correct + n_outcomes)) as integer) as correct
from {{ ref('all_outcome_ranges') }}
