with parents as (select * from {{ ref('run_parents') }})

select leaves.child as name, bool_or(evaluations.has_counts) as has_counts
from {{ ref('evaluations') }} as evaluations
left join parents as configs on evaluations.config = configs.child
inner join parents as leaves on coalesce(configs.child, evaluations.run) = leaves.child
where not evaluations.is_partial and leaves.child not in (select parent from parents)
group by leaves.child
