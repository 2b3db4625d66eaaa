select * from {{ source('raw', 'unreadable_files') }}
