select * from {{ source('raw', 'samples') }}
where part_id in (select parts.part_id from {{ ref('scope_parts') }} as parts)
