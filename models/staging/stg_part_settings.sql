select * from {{ source('raw', 'part_settings') }}
