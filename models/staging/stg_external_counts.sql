select * from {{ source('raw', 'external_counts') }}
