select * from {{ source('raw', 'pool_pass_rates') }}
