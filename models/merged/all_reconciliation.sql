select
    evaluations.config,
    figures.evaluation_id,
    figures.slice,
    figures.metric,
    figures.k,
    figures.value as reported,
    figures.recomputed,
    coalesce(figures.gap <= figures.tolerance, false) as agrees,
    figures.name as reported_as
from {{ ref('chk_figures') }} as figures
inner join {{ ref('int_evaluations') }} as evaluations on figures.evaluation_id = evaluations.evaluation_id
where figures.recomputed is not null
order by evaluations.config, figures.part_id, figures.subject_id
