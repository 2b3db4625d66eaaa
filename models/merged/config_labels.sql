{{ config(materialized='view') }}

select runs.config, labels.label, min(labels.value) as value
from {{ ref('run_labels') }} as labels
inner join {{ ref('all_runs') }} as runs on labels.run = runs.run
group by runs.config, labels.label
having count(distinct labels.value) = 1
