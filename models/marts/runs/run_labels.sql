{{ config(materialized='view') }}

select * from (select run, unnest(labels, recursive := true) from {{ ref('all_runs') }})
where value is not null
