{{ config(tags=['spark']) }}

select
    count_set_id,
    {{ summarize_counts() }}
from {{ ref('all_pooled_counts') }}
where count_set_id in (select count_sets.count_set_id from {{ ref('int_count_sets') }} as count_sets)
group by count_set_id
