select * from {{ source('raw', 'model_failures') }}
