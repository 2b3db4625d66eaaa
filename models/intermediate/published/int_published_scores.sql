{{ config(materialized='plain_view') }}

-- One row per published evaluation, slice, metric and k. A computed value wins over a reported one.
select
    *,
    'computed' as basis
from {{ ref('int_scores') }}
where evaluation_id in (select published.evaluation_id from {{ ref('int_published') }} as published)

union all by name

select * from {{ ref('int_reported_scores') }}
