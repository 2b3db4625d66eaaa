select * from {{ source('raw', 'trait_values') }}
