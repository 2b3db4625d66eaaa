select rowid as figure_id, * from {{ source('raw', 'figures') }}
where part_id in (select parts.part_id from {{ ref('scope_parts') }} as parts)
