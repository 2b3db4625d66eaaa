with

estimates as not materialized (select * from {{ ref('int_published_scores') }} where slice is null)

{{ public_scores('estimates', ref('int_published')) }}
order by published.rowid, scores.metric, scores.k
