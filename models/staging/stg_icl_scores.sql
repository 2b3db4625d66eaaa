select * from {{ source('raw', 'icl_scores') }}
