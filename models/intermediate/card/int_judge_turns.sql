with

directed as (
    select
        v.*,
        first_value([v.run_a, v.run_b]) over (
            partition by least(v.run_a, v.run_b), greatest(v.run_a, v.run_b), v.judge order by loads.path, v.position
        ) as runs
    from {{ ref('stg_judge_verdicts') }} as v
    inner join {{ ref('stg_loads') }} as loads on v.load_id = loads.load_id
),

turned as (
    select
        * replace (
            runs[1] as run_a,
            runs[2] as run_b,
            case when run_a = runs[1] then turn else 3 - turn end as turn,
            case when run_a = runs[1] then score else 1 - score end as score,
            case when run_a = runs[1] then reported_win_rate else 1 - reported_win_rate end as reported_win_rate
        )
    from directed
)

select
    concat(load_id, ':', run_a, ' against ', run_b, ' by ' || judge) as subject_id,
    load_id,
    run_a,
    run_b,
    judge,
    prompt,
    turn,
    avg(score) as value,
    bool_and(is_order_known) as is_order_known,
    max(score) filter (where score not between 0 and 1) as impossible_score,
    max(reported_win_rate) as reported_win_rate
from turned
group by load_id, run_a, run_b, judge, prompt, turn
