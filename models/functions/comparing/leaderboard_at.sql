with

entries as materialized (
    select
        c.contender_id,
        c.name,
        c.step,
        c.benchmark,
        c.protocol,
        c.grader,
        c.n_seeds,
        asked.*,
        means.value,
        -- One seed has no interval for its recipe, so it shows its checkpoint's.
        case when c.n_seeds = 1 then scores.se else means.se end as se,
        case when c.n_seeds = 1 then scores.ci_low else means.ci_low end as ci_low,
        case when c.n_seeds = 1 then scores.ci_high else means.ci_high end as ci_high,
        scores.basis
    from {{ ref('int_contenders') }} as c
    cross join (select {{ asked_metric() }}) as asked
    inner join {{ ref('seed_means') }} as means
        on c.name = means.config and {{ same('c', 'means', ['step', 'benchmark', 'protocol', 'grader']) }}
    inner join {{ ref('scores') }} as scores
        on c.members[1].evaluation_id = scores.evaluation_id and {{ same('means', 'scores', ['metric', 'k']) }}
    where
        c.is_config and c.is_last and c.is_complete and not c.is_borrowed
        and {{ is_asked_benchmark('c') }}
        and means.value is not null
        and {{ is_asked_score('means', 'asked') }}
    qualify row_number() over (partition by c.contender_id order by means.metric) = 1
),

ranked as materialized (
    select
        e.*,
        e.contender_id as a_id,
        first_value(e.contender_id) over (board order by round(e.value, 12) desc, e.name) as b_id,
        cast(null as varchar) as slice,
        cast(rank() over (board order by round(e.value, 12) desc) as integer) as rank
    from entries as e
    window board as (partition by e.benchmark, e.protocol, e.grader)
),

followers as (select * from ranked where ranked.a_id != ranked.b_id),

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
    coalesce(tests.b, ranked.name) as leader,
    tests.diff,
    tests.ci_low as diff_ci_low,
    tests.ci_high as diff_ci_high,
    tests.p_value,
    {{ ref('holm') }}(tests.p_value, tests.family) as p_holm,
    cast(list_count(tests.family) as integer) as family_size,
    ranked.a_id = ranked.b_id or p_holm >= 0.05 as is_tied_with_leader
from ranked
left join tests on ranked.a_id = tests.a_id
order by ranked.benchmark, ranked.protocol, ranked.grader, ranked.rank, ranked.name
