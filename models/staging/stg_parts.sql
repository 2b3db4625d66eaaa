-- One row per part, with its file and the attempt that it belongs to.
select
    parts.*,
    loads.path as source_file,
    loads.folder,
    case
        when parts.link is null then parts.part_id
        else min(parts.part_id) over (partition by parts.link)
    end as attempt_id
from {{ source('raw', 'parts') }} as parts
inner join {{ source('raw', 'loads') }} as loads on parts.load_id = loads.load_id
