select * from {{ source('raw', 'pool_problems') }}
