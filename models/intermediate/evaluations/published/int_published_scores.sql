with

-- Harnesses vote among the first k samples and break ties by order, so their maj@k is another estimate
-- than ours. It is replaced, but never checked against it.
majorities as (
    select *, 'computed' as basis from {{ ref('int_majority_estimates') }}
    where evaluation_id in (select published.evaluation_id from {{ ref('int_published') }} as published)
)

select
    *,
    'computed' as basis
from {{ ref('int_scores') }}
where evaluation_id in (select published.evaluation_id from {{ ref('int_published') }} as published)

union all by name

select * from majorities

union all by name

select reported.*
from {{ ref('int_reported_scores') }} as reported
anti join majorities
    on {{ same('reported', 'majorities', ['evaluation_id', 'metric', 'k']) }} and reported.slice is null
