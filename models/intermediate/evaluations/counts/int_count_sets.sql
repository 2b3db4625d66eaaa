select
    evaluation_id,
    min(config) as config,
    list(counts_part_id order by counts_part_id) as part_ids,
    case when count(*) = 1 then min(counts_part_id) else -1 - {{ stable_id('part_ids') }} end as count_set_id
from {{ ref('int_versions_ranked') }}
where status = 'current' and counts_part_id is not null
group by evaluation_id
