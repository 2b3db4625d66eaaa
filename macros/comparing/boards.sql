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


{#
    A query: the benchmarks of an overall score, and their weights. `names` is a name or a list of benchmarks, patterns
    and suites. Each benchmark counts once, and so does each suite, whose benchmarks share its weight.

    With no names they are those of `boards`, which has one row for each. Of these, only the best kind that there is
    are taken: those that have a score at the function's parameter k, then no harness's own average of others, then
    higher is better, then rates.
#}
{% macro weighted_benchmarks(names, boards) -%}
    with

    headlines as materialized (select * from {{ ref('benchmark_boards') }} as known where known.place = 1),

    entries as materialized (
        select {{ unaliased('given.entry') }} as entry
        from (
            select unnest(
                case
                    when typeof({{ names }}) = 'VARCHAR' then [cast({{ names }} as varchar)]
                    else try_cast({{ names }} as varchar[])
                end
            ) as entry
        ) as given
    ),

    found as materialized (
        select entries.entry, headlines.benchmark as unit, headlines.benchmark
        from entries
        inner join headlines
            on
                headlines.benchmark = entries.entry
                or ({{ name_matches('headlines.benchmark', 'entries.entry') }} and not headlines.is_group)

        union

        select entries.entry, suites.suite, suites.benchmark
        from entries
        inner join {{ ref('benchmark_suites') }} as suites on entries.entry = suites.suite
        where entries.entry not in (select headlines.benchmark from headlines)

        union

        select null, board.benchmark, board.benchmark
        from {{ boards }} as board
        where {{ names }} is null
        qualify dense_rank() over (
            order by
                case when k > 1 then coalesce(board.top_k, 1) < k else not board.has_main_score end,
                board.is_group, not board.higher_is_better, not board.is_rate
        ) = 1
    ),

    shares as (
        select
            units.benchmark,
            1e0 / count(*) over (partition by units.unit) / count(distinct units.unit) over () as weight
        from (select distinct found.unit, found.benchmark from found) as units
    )

    select shares.benchmark, sum(shares.weight) as weight
    from shares
    group by shares.benchmark

    union all

    select error(faults.fault), null from (
        select format('No benchmark or suite is called {}. See marts.benchmarks.', entries.entry) as fault
        from entries
        anti join found on entries.entry = found.entry
        union all
        select format(
            'Higher is better on {} and lower on {}, so they have no average.',
            min(headlines.benchmark) filter (where headlines.higher_is_better),
            min(headlines.benchmark) filter (where not headlines.higher_is_better)
        )
        from headlines
        where headlines.benchmark in (select found.benchmark from found where found.entry is not null)
        having count(distinct headlines.higher_is_better) > 1
        union all
        select 'Name at least one benchmark.' where cast({{ names }} as varchar) = '[]'
    ) as faults
{%- endmacro %}
