select * from {{ source('raw', 'icl_losses') }}
