with

parts as materialized (select unnest(part_list, recursive := true)),

checkpoints as materialized (select unnest(checkpoint_list, recursive := true)),

boards as materialized (
    select * from {{ ref('benchmark_boards') }} as known where known.board_id in (select parts.board_id from parts)
),

-- Other configurations at the same steps come too, as their seeds make up the pools.
candidates as (
    select c.* exclude (members, settings)
    from {{ ref('all_sides') }} as c
    where
        not c.is_suite and c.benchmark in (select parts.benchmark from parts)
        and (
            hash(c.name, c.step) in (select hash(checkpoints.name, checkpoints.step) from checkpoints)
            or c.is_config and not c.is_borrowed and (
                checkpoint_list is null
                or c.n_seeds > 1 and hash(c.step) in (select hash(checkpoints.step) from checkpoints)
            )
        )
),

placed_sides as materialized (
    select
        c.*,
        parts.* exclude (benchmark, board_id),
        hash(parts.column_id, c.name, c.step) as estimate_id,
        hash(parts.column_id, c.step) as pool_id,
        cast(null as varchar) as slice
    from ({{ placed_on('boards', 'candidates') }}) as c
    inner join parts on c.benchmark = parts.benchmark
),

averages as materialized (
    select parts.column_id, list(parts.benchmark order by parts.benchmark) as wanted
    from parts
    group by parts.column_id
),

steps as materialized (
    select
        c.estimate_id,
        c.column_id,
        c.name,
        c.step,
        list(c.benchmark) filter (where c.is_on_board) as held,
        cast(count(*) filter (where c.is_on_board) as integer) as n_benchmarks,
        n_benchmarks = min(len(averages.wanted)) as has_all,
        bool_and(c.is_complete) filter (where c.is_on_board) as is_complete,
        bool_and(c.has_usual_questions) filter (where c.is_on_board) as has_usual_questions,
        bool_or(not ({{ same('c', 'boards', ['protocol', 'grader']) }})) filter (where c.is_on_board) as stands_in,
        min(c.shortfall) filter (where c.is_on_board) as shortfall
    from placed_sides as c
    inner join averages on c.column_id = averages.column_id
    left join boards on c.benchmark = boards.benchmark
    group by c.estimate_id, c.column_id, c.name, c.step
),

whole_steps as (
    select c.*
    from placed_sides as c
    where
        c.is_on_board
        and c.estimate_id in (select steps.estimate_id from steps where steps.has_all and steps.is_complete)
)

select
    steps.* exclude (estimate_id, held),
    e.* replace (case when not e.is_off_scale then e.value end as value),
    case
        when not steps.has_all then steps.name || ' lacks ' || {{ some_of(
            'list_filter(averages.wanted, lambda one: not coalesce(list_contains(steps.held, one), false))'
        ) }} || concat(' at step ' || steps.step) || ', in the protocol and grader that are averaged'
        when e.is_off_scale then {{ off_scale_note('steps.name') }}
        when e.value is null and steps.is_complete then steps.name || ' lacks this score, or a seed, on some benchmark'
    end as obstacle
from steps
inner join averages on steps.column_id = averages.column_id
left join {{ estimated('whole_steps') }} as e on steps.estimate_id = e.estimate_id
