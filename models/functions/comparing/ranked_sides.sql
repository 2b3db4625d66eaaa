with

entries as materialized (
    select
        c.side_id,
        c.content_id,
        c.name,
        latest.* exclude (metric, k),
        asked.*,
        round(case when c.higher_is_better then -latest.value else latest.value end, 12) as demerit
    from {{ ref('latest_scores') }} as latest
    cross join (select {{ asked_metric() }}) as asked
    inner join {{ ref('all_sides') }} as c
        on latest.config = c.name and {{ same('latest', 'c', ['step', 'benchmark', 'protocol', 'grader']) }}
    where {{ is_asked_benchmark('c') }} and latest.value is not null and {{ is_asked_score('latest', 'asked') }}
    qualify row_number() over (partition by c.side_id order by latest.metric) = 1
)

select
    e.*,
    e.side_id as a_id,
    first_value(e.side_id) over in_order as b_id,
    hash(e.content_id, first_value(hash(e.content_id)) over in_order) as pair_id,
    e.has_usual_questions and a_id != b_id as is_follower,
    first_value(case when e.has_usual_questions then e.name end) over in_order as leader,
    cast(null as varchar) as slice,
    case
        when e.has_usual_questions
            then cast(rank() over (board order by not e.has_usual_questions, e.demerit) as integer)
    end as rank
from entries as e
window
    board as (partition by e.benchmark, e.protocol, e.grader),
    in_order as (board order by not e.has_usual_questions, e.demerit, e.name)
