select * from {{ source('raw', 'ensemble_target_sets') }}
