select * from {{ source('raw', 'icl_figures') }}
