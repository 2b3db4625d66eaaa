{{ refilled_by('evaluation_id', ['int_evaluations', 'int_slicings']) }}

select
    evaluation_id,
    slice,
    metric,
    k,
    value as reported,
    recomputed,
    coalesce(gap <= tolerance, false) as agrees,
    name as reported_as
from {{ ref('chk_figures') }}
where recomputed is not null and {{ due('evaluation_id') }}
