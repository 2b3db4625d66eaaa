with

headlines as (select * from {{ ref('benchmark_boards') }} as known where known.place = 1),

last_sides as (
    select c.side_id, c.content_id, c.name, c.step, c.benchmark, c.protocol, c.grader, c.has_counts, c.has_ids
    from {{ ref('all_sides') }} as c
    where c.is_last and c.is_config and {{ is_asked_benchmark('c') }}
),

scored as materialized (
    select
        c.side_id,
        c.content_id,
        c.name,
        c.has_counts and c.has_ids as has_questions,
        latest.* exclude (metric, k, protocol, grader, higher_is_better, note),
        c.board_protocol as protocol,
        c.board_grader as grader,
        asked.*,
        board.higher_is_better,
        {{ is_off_scale('latest.value', "latest.basis = 'reported'", 'board') }} as is_off_scale,
        latest.has_usual_questions and not is_off_scale as is_ranked,
        nullif(concat_ws(
            '. ',
            latest.note,
            case when is_off_scale then {{ off_scale_note('c.name') }} end,
            case
                when not ({{ same('c', 'board', ['protocol', 'grader']) }}) then {{ stand_in_note('c.name') }}
            end
        ), '') as note,
        round(case when board.higher_is_better then -latest.value else latest.value end, 12) as demerit
    from {{ ref('latest_scores') }} as latest
    cross join (select {{ asked_metric() }}) as asked
    inner join ({{ placed_on('headlines', 'last_sides') }}) as c
        on latest.config = c.name and {{ same('latest', 'c', ['step', 'benchmark', 'protocol', 'grader']) }}
    inner join {{ ref('benchmark_boards') }} as board
        on
            c.benchmark = board.benchmark
            and c.board_protocol is not distinct from board.protocol
            and c.board_grader is not distinct from board.grader
    where latest.value is not null and {{ is_asked_score('latest', 'asked', 'latest.grader') }}
    qualify row_number() over (partition by c.side_id order by {{ main_score_order('latest') }}) = 1
)

select
    e.*,
    e.side_id as a_id,
    first_value(e.side_id) over in_order as b_id,
    hash(e.content_id, first_value(hash(e.content_id)) over in_order) as comparison_id,
    e.is_ranked and a_id != b_id as is_follower,
    e.has_questions and first_value(e.has_questions) over in_order as can_pair,
    first_value(case when e.is_ranked then e.name end) over in_order as leader,
    cast(null as varchar) as slice,
    case when e.is_ranked then cast(rank() over (board order by not e.is_ranked, e.demerit) as integer) end as rank
from scored as e
window
    board as (partition by e.benchmark, e.protocol, e.grader),
    in_order as (board order by not e.is_ranked, e.demerit, e.name)
