-- One row per distinct pair of n and correct, with every k that is stored for it.
with

outcomes as (
    select distinct
        histogram.n,
        histogram.correct,
        hash(evaluations.ks) as ks_id
    from {{ ref('int_histogram') }} as histogram
    inner join {{ ref('int_evaluations') }} as evaluations on histogram.tally_id = evaluations.tally_id
),

lists as (select distinct hash(ks) as ks_id, ks from {{ ref('int_evaluations') }})

select
    outcomes.n,
    outcomes.correct,
    list_distinct(flatten(list(lists.ks))) as ks
from outcomes
inner join lists on outcomes.ks_id = lists.ks_id
group by outcomes.n, outcomes.correct
