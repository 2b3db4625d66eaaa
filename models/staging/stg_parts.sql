select * exclude (slot) replace ({{ unaliased('benchmark') }} as benchmark), slot as draw_key
from {{ source('raw', 'parts') }}
