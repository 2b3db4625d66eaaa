select * from {{ source('raw', 'icl_trainings') }}
