{{ config(tags=['spark']) }}

select
    count_sets.evaluation_id,
    counts.n,
    counts.correct,
    counts.partial_score,
    cast(count(*) as integer) as n_questions
from {{ ref('all_counts') }} as counts
inner join {{ ref('int_count_sets') }} as count_sets on counts.count_set_id = count_sets.count_set_id
group by count_sets.evaluation_id, counts.n, counts.correct, counts.partial_score
