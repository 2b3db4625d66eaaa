select
    *,
    'computed' as basis
from (select * from {{ ref('int_scores') }} union all by name select * from {{ ref('int_majority_estimates') }})
where evaluation_id in (select published.evaluation_id from {{ ref('int_published') }} as published)

union all by name

-- Harnesses vote among the first k samples and break ties by order, so their maj@k is another estimate
-- than ours. It is replaced, but never checked against it.
select reported.*
from {{ ref('int_reported_scores') }} as reported
anti join {{ ref('int_majority_estimates') }} as majorities
    on {{ same('reported', 'majorities', ['evaluation_id', 'metric', 'k']) }} and reported.slice is null
