select * from {{ source('raw', 'builds') }}
