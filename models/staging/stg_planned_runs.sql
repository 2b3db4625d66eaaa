select * from {{ source('raw', 'planned_runs') }}
