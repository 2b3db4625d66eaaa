{{ config(tags=['spark']) }}

select
    part_id,
    {{ summarize_counts() }}
from {{ ref('all_part_counts') }}
where part_id in (select parts.part_id from {{ ref('scope_parts') }} as parts where parts.has_counts)
group by part_id
