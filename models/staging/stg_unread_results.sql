select * from {{ source('raw', 'unread_results') }}
