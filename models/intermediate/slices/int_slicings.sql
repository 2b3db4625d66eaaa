-- One row per evaluation that has slices. Its slicing_id changes when the counts or the slices do.
with

heads as (
    select list(head order by head) as heads
    from {{ contract_values('head', 'integer') }} as lengths (head)
)

select
    evaluations.evaluation_id,
    evaluations.tally_id,
    evaluations.ks,
    evaluations.is_bounded,
    heads.heads,
    hash(evaluations.estimate_id, heads.heads) as slicing_id
from {{ ref('int_evaluations') }} as evaluations
cross join heads
where evaluations.tally_id is not null and evaluations.contract = 'nltower'
