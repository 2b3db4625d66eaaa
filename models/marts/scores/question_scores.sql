{{ config(materialized='plain_view') }}

select
    published.evaluation_id,
    counts.question,
    counts.n,
    case when published.is_bounded and not published.is_reduced then counts.correct end as correct,
    {{ question_score('counts') }} as mean_score
from {{ ref('int_tally_counts') }} as counts
inner join {{ ref('int_published') }} as published on counts.tally_id = published.tally_id
