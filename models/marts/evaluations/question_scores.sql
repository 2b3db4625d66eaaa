{{ config(materialized='view') }}

select
    published.evaluation_id,
    counts.question,
    counts.n,
    case when published.is_bounded and not published.is_reduced then counts.correct end as correct,
    {{ question_score('counts') }} as mean_score
from {{ ref('all_counts') }} as counts
inner join {{ ref('all_evaluations') }} as published on counts.count_set_id = published.count_set_id
