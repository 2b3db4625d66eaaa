select * exclude (position_offset) replace (position - coalesce(position_offset, 0) as position)
from {{ source('raw', 'question_counts') }}
