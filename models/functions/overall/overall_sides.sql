with

boards as materialized (
    select * from {{ ref('benchmark_boards') }} as known
    where protocol is null or coalesce(known.protocol, 'unknown') = protocol
    qualify row_number() over (partition by known.benchmark order by known.place) = 1
),

weights as materialized ({{ weighted_benchmarks('benchmark_names', 'boards') }}),

candidates as (
    select c.* exclude (members, settings)
    from {{ ref('all_sides') }} as c
    where
        c.is_config and not c.is_suite and not c.is_borrowed
        and c.benchmark in (select weights.benchmark from weights)
),

placed_sides as materialized (
    select
        c.*,
        weights.weight,
        hash(c.name, c.step) as estimate_id,
        hash(c.step) as pool_id,
        case when coalesce(k, 1) = 1 then 'mean' else 'pass@k' end as metric,
        case
            when coalesce(k >= 1 and k = floor(k), true) then cast(coalesce(k, 1) as integer)
            else error('k must be a whole number, at least 1')
        end as k,
        cast(null as varchar) as slice
    from ({{ placed_on('boards', 'candidates') }}) as c
    inner join weights on c.benchmark = weights.benchmark
),

steps as materialized (
    select
        c.estimate_id,
        c.name,
        c.step,
        list(c.benchmark) filter (where c.is_on_board) as held,
        cast(count(*) filter (where c.is_on_board) as integer) as n_benchmarks,
        n_benchmarks = (select count(*) from weights) as has_all,
        bool_and(c.is_complete) filter (where c.is_on_board) as is_complete,
        bool_and(c.has_usual_questions) filter (where c.is_on_board) as has_usual_questions,
        bool_or(not ({{ same('c', 'boards', ['protocol', 'grader']) }})) filter (where c.is_on_board) as stands_in,
        min(c.shortfall) filter (where c.is_on_board) as shortfall
    from placed_sides as c
    left join boards on c.benchmark = boards.benchmark
    group by c.estimate_id, c.name, c.step
),

whole_steps as (
    select c.*
    from placed_sides as c
    where
        c.is_on_board
        and c.estimate_id in (select steps.estimate_id from steps where steps.has_all and steps.is_complete)
),

scored as (
    select steps.* exclude (estimate_id), e.*
    from steps
    left join {{ estimated('whole_steps') }} as e on steps.estimate_id = e.estimate_id
)

select
    s.* exclude (held, stands_in, shortfall) replace (case when not s.is_off_scale then s.value end as value),
    wanted.higher_is_better,
    row_number() over (curve order by s.value is null, s.n_benchmarks desc, s.step desc nulls first) = 1 as is_last,
    nullif(concat_ws(
        '. ',
        case
            when not s.has_all then s.name || ' lacks ' || {{ some_of(
                'list_filter(wanted.names, lambda one: not coalesce(list_contains(s.held, one), false))'
            ) }} || concat(' at step ' || s.step) || ', in the protocol and grader that are averaged'
            when s.is_off_scale then {{ off_scale_note('s.name') }}
            when s.value is null and s.is_complete then s.name || ' lacks this score, or a seed, on some benchmark'
            when not s.has_error then s.name || ' gives no standard error on some benchmark'
        end,
        s.shortfall,
        case
            when is_last and s.value is not null and row_number() over (curve order by s.step desc nulls first) > 1
                then 'A later step of ' || s.name || ' has no overall score'
        end,
        case when s.stands_in then {{ stand_in_note('s.name') }} end
    ), '') as note
from scored as s
cross join (
    select
        list(weights.benchmark order by weights.benchmark) as names,
        bool_and(boards.higher_is_better) as higher_is_better
    from weights
    left join boards on weights.benchmark = boards.benchmark
) as wanted
window curve as (partition by s.name)
