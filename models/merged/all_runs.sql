select runs.*, labels.labels
from {{ ref('int_runs') }} as runs
left join (
    select run, list({ 'label': label, 'value': value } order by label) as labels
    from {{ ref('int_run_labels') }}
    group by run
) as labels on runs.run = labels.run
order by runs.run
