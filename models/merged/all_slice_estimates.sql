select published.config, estimates.*
from {{ ref('int_published_scores') }} as estimates
inner join {{ ref('int_published') }} as published on estimates.evaluation_id = published.evaluation_id
where estimates.slice is not null
order by published.rowid, estimates.slice, estimates.metric, estimates.k
