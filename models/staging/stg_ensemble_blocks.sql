select * from {{ source('raw', 'ensemble_blocks') }}
