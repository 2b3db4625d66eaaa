select * from {{ source('raw', 'marked_samples') }}
where part_id in (select parts.part_id from {{ ref('scope_parts') }} as parts)
