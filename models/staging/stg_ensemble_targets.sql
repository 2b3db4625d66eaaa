select * from {{ source('raw', 'ensemble_targets') }}
