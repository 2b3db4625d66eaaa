-- One row per evaluation, slice (null for all questions), metric and k that can be computed.
select * from {{ ref('int_slice_estimates') }}
union all by name
select * from {{ ref('int_estimates') }}
union all by name
select * from {{ ref('int_length_estimates') }}
