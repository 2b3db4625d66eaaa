select * from {{ source('raw', 'icl_checkpoints') }}
