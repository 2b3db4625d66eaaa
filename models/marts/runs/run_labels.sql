select
    run,
    label,
    value
from {{ ref('int_run_labels') }}
where value is not null
order by run, label
