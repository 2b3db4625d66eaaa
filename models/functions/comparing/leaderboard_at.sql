with

entries as materialized (
    select
        c.contender_id,
        c.name,
        latest.* exclude (metric, k),
        asked.*,
        round(case when c.higher_is_better then -latest.value else latest.value end, 12) as demerit
    from {{ ref('latest_scores') }} as latest
    cross join (select {{ asked_metric() }}) as asked
    inner join {{ ref('int_contenders') }} as c
        on latest.config = c.name and {{ same('latest', 'c', ['step', 'benchmark', 'protocol', 'grader']) }}
    where {{ is_asked_benchmark('c') }} and latest.value is not null and {{ is_asked_score('latest', 'asked') }}
    qualify row_number() over (partition by c.contender_id order by latest.metric) = 1
),

ranked as materialized (
    select
        e.*,
        e.contender_id as a_id,
        first_value(e.contender_id) over (board order by not e.has_usual_questions, e.demerit, e.name) as b_id,
        first_value(case when e.has_usual_questions then e.name end)
            over (board order by not e.has_usual_questions, e.demerit, e.name) as leader,
        cast(null as varchar) as slice,
        case
            when e.has_usual_questions
                then cast(rank() over (board order by not e.has_usual_questions, e.demerit) as integer)
        end as rank
    from entries as e
    window board as (partition by e.benchmark, e.protocol, e.grader)
),

followers as (select * from ranked where ranked.a_id != ranked.b_id and ranked.has_usual_questions),

tests as (
    select
        r.*,
        list(r.p_value) over (partition by r.b_id) as family
    from {{ tested('followers') }} as r
)

select
    ranked.benchmark,
    ranked.protocol,
    ranked.grader,
    ranked.metric,
    ranked.k,
    ranked.rank,
    ranked.name as config,
    ranked.step,
    ranked.n_seeds,
    ranked.value,
    ranked.se,
    ranked.ci_low,
    ranked.ci_high,
    ranked.basis,
    ranked.leader,
    tests.diff,
    tests.ci_low as diff_ci_low,
    tests.ci_high as diff_ci_high,
    tests.p_value,
    {{ ref('holm') }}(tests.p_value, tests.family) as p_holm,
    cast(list_count(tests.family) as integer) as family_size,
    -- With more questions than the usual ones, one can score lower and still be ahead on those that both have.
    case
        when ranked.name = ranked.leader then true
        when p_holm is not null then p_holm >= 0.05 or (tests.diff > 0) = ranked.higher_is_better
    end as is_tied_with_leader,
    ranked.n_questions,
    ranked.higher_is_better,
    ranked.note
from ranked
left join tests on ranked.a_id = tests.a_id
order by ranked.benchmark, ranked.protocol, ranked.grader, ranked.rank, ranked.name
