{# A board is a benchmark with one protocol and grader. #}

{# Whether a side can stand on a board. A reported figure may be of any protocol or grader that it does not name. #}
{% macro fits(side, board) -%}
    (
        {{ side }}.benchmark = {{ board }}.benchmark
        {%- for name in ['protocol', 'grader'] %}
        and (
            {{ same(side, board, [name]) }}
            or ({{ side }}.{{ name }} is null and not {{ side }}.has_counts)
        )
        {%- endfor %}
    )
{%- endmacro %}


{#
    A query: the rows of `sides`, with `is_on_board` true for each name's that best fit `boards`, which has at most one
    for a benchmark. `board_protocol` and `board_grader` are then that board's, and otherwise the side's own.
#}
{% macro placed_on(boards, sides) -%}
    select
        placed.*,
        {{ fits('placed', 'chosen') }} is true and dense_rank() over (
            partition by placed.name, placed.benchmark
            order by {{ fits('placed', 'chosen') }} desc, placed.protocol nulls last, placed.grader nulls last
        ) = 1 as is_on_board,
        case when is_on_board then chosen.protocol else placed.protocol end as board_protocol,
        case when is_on_board then chosen.grader else placed.grader end as board_grader
    from {{ sides }} as placed
    left join {{ boards }} as chosen on placed.benchmark = chosen.benchmark
{%- endmacro %}


{# Whether a reported score is too large for the fractions of its board, as a percentage with no % sign is. #}
{% macro is_off_scale(value, is_reported, board) -%}
    coalesce({{ is_reported }} and {{ board }}.is_rate and {{ value }} > 1, false)
{%- endmacro %}


{# A name or a list of names, as a list. #}
{% macro as_names(names) -%}
    case
        when typeof({{ names }}) = 'VARCHAR' then [cast({{ names }} as varchar)]
        else try_cast({{ names }} as varchar[])
    end
{%- endmacro %}


{#
    A query: the benchmarks that `names` stands for, which is a name or a list of benchmarks, patterns and suites.
    `unit` is the suite or else the benchmark, and `entry_place` is where in the list it was first named.
#}
{% macro named_benchmarks(names) -%}
    with

    headlines as materialized (select * from {{ ref('benchmark_boards') }} as known where known.place = 1),

    entries as materialized (
        select {{ unaliased('given.entry') }} as entry, given.entry_place
        from (
            select unnest(listed.every) as entry, generate_subscripts(listed.every, 1) as entry_place
            from (select {{ as_names(names) }} as every) as listed
        ) as given
    ),

    found as materialized (
        select entries.*, headlines.benchmark as unit, headlines.benchmark
        from entries
        inner join headlines
            on
                headlines.benchmark = entries.entry
                or ({{ name_matches('headlines.benchmark', 'entries.entry') }} and not headlines.is_group)

        union all

        select entries.*, suites.suite, suites.benchmark
        from entries
        inner join {{ ref('benchmark_suites') }} as suites on entries.entry = suites.suite
        where entries.entry not in (select headlines.benchmark from headlines)
    )

    select found.unit, found.benchmark, min(found.entry_place) as entry_place
    from found
    group by found.unit, found.benchmark

    union all

    select faults.fault, faults.fault, null from (
        select error(format('No benchmark or suite is called {}. See marts.benchmarks.', entries.entry)) as fault
        from entries
        anti join found on entries.entry = found.entry
        union all
        select error('Name at least one benchmark.') where cast({{ names }} as varchar) = '[]'
    ) as faults
{%- endmacro %}


{# An order of boards. A default average takes only the kind that comes first. #}
{% macro averaged_first(board) -%}
    {{ board }}.is_group, {{ board }}.higher_is_better is not true, not {{ board }}.is_rate
{%- endmacro %}


{#
    A query: the benchmarks of an overall score, and their weights. Each of named_benchmarks counts once, and so does
    each suite, whose benchmarks share its weight.

    With no names they are those of `boards`, which has one row for each. Of these, only the best kind that there is
    are taken: those that have a score at the function's parameter k, then no average of others, then higher is
    better, then rates.
#}
{% macro weighted_benchmarks(names, boards) -%}
    with

    asked_for as materialized ({{ named_benchmarks(names) }}),

    units as (
        select asked_for.unit, asked_for.benchmark from asked_for

        union

        select board.benchmark, board.benchmark
        from {{ boards }} as board
        where {{ names }} is null
        qualify dense_rank() over (
            order by
                case when k > 1 then coalesce(board.top_k, 1) < k else not board.has_main_score end,
                {{ averaged_first('board') }}
        ) = 1
    ),

    shares as (
        select
            units.benchmark,
            1e0 / count(*) over (partition by units.unit) / count(distinct units.unit) over () as weight
        from units
    )

    select shares.benchmark, sum(shares.weight) as weight
    from shares
    group by shares.benchmark

    union all

    select
        error(format(
            'Higher is better on {} and lower on {}, so they have no average.',
            min(known.benchmark) filter (where known.higher_is_better),
            min(known.benchmark) filter (where not known.higher_is_better)
        )),
        null
    from {{ ref('benchmark_boards') }} as known
    where known.place = 1 and known.benchmark in (select asked_for.benchmark from asked_for)
    having count(distinct known.higher_is_better) > 1
{%- endmacro %}
