{{ config(materialized='plain_view') }}

-- One row per evaluation, slice (null for all questions), metric and k that can be computed.
select
    evaluations.evaluation_id,
    cast(null as varchar) as slice,
    estimates.* exclude (estimate_id)
from (
    select * from {{ ref('int_estimates') }}
    union all by name
    select * from {{ ref('int_length_estimates') }}
) as estimates
inner join {{ ref('int_evaluations') }} as evaluations on estimates.estimate_id = evaluations.estimate_id

union all by name

select
    slicings.evaluation_id,
    estimates.* exclude (slicing_id)
from {{ ref('int_slice_estimates') }} as estimates
inner join {{ ref('int_slicings') }} as slicings on estimates.slicing_id = slicings.slicing_id
