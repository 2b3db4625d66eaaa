select
    parts.* exclude (offers),
    links.version_id,
    links.counts_part_id,
    links.config as version_config,
    links.naming_part_id = parts.part_id as is_naming,
    loads.path as source_file,
    coalesce(loads.home, loads.folder) as home,
    loads.shard,
    loads.n_shards
from {{ ref('scope_all_parts') }} as links
inner join {{ ref('stg_parts') }} as parts on links.part_id = parts.part_id
inner join {{ ref('stg_loads') }} as loads on parts.load_id = loads.load_id
where {{ has_status('links.config', ['in_scope']) }}
