select * from {{ source('raw', 'icl_cells') }}
