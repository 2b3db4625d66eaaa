select * from {{ source('raw', 'run_labels') }}
