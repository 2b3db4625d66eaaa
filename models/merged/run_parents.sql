{{ config(materialized='view') }}

with stated as (
    select entry.key as child, entry.value as parent, 1 as precedence
    from ({{ setting_entries('lineage', 'varchar') }}) as entry

    union all

    select unnest([runs.run, runs.config]), labels.value, 2
    from {{ ref('run_labels') }} as labels
    inner join {{ ref('all_runs') }} as runs on labels.run = runs.run
    where labels.label = 'parent'
)

select child, min(parent) as parent
from stated
where stated.child != stated.parent
group by child, precedence
having count(distinct stated.parent) = 1
qualify precedence = min(precedence) over (partition by child)
