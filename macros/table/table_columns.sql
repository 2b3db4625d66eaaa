{# The two parts of a name such as pass@8: the metric pass@k, and the k. Other names have a null k. #}
{% macro metric_in(name) -%}
    regexp_replace(cast({{ name }} as varchar), '([@^])[0-9]+$', '\1k')
{%- endmacro %}


{% macro k_in(name) -%}
    try_cast(regexp_extract(cast({{ name }} as varchar), '[@^]([0-9]+)$', 1) as integer)
{%- endmacro %}


{#
    A query: the boards that a table's benchmarks are read from, one for each, with the metric to show. It reads the
    parameters metric, k, protocol and grader. Of the boards that some of `sides` are on, the headline comes first.
    With no metric asked for it is the main score, or the first other figure of a benchmark that has none.
#}
{% macro table_boards(sides) -%}
    with

    asked as materialized (
        select
            coalesce({{ metric_in('metric') }}, case when k != 1 then 'pass@k' end) as metric,
            {{ whole_k('coalesce(' ~ k_in('metric') ~ ', k, 1)') }} as k,
            {{ as_names('protocol') }} as protocols,
            {{ as_names('grader') }} as graders
    ),

    measures as (
        select
            latest.benchmark, latest.protocol, latest.grader, latest.metric,
            min(coalesce(latest.k, 1)) as first_k,
            max(coalesce(latest.k, 1)) as top_k,
            bool_and(latest.higher_is_better) as higher_is_better,
            bool_or({{ is_main_score('latest', 'latest.grader') }}) as is_main
        from {{ ref('latest_scores') }} as latest
        group by latest.benchmark, latest.protocol, latest.grader, latest.metric
    )

    select
        known.board_id,
        known.benchmark,
        known.protocol,
        known.grader,
        known.is_group,
        coalesce(asked.metric, case when measures.is_main then 'mean' else measures.metric end) as shown_metric,
        case when asked.metric is null then measures.first_k else asked.k end as shown_k,
        measures.higher_is_better,
        case
            when measures.is_main then known.is_rate
            else {{ ref('is_rate_metric') }}(measures.metric)
        end as is_rate
    from {{ ref('benchmark_boards') }} as known
    semi join {{ sides }} as own on {{ same('known', 'own', ['benchmark', 'protocol', 'grader']) }}
    inner join measures on {{ same('known', 'measures', ['benchmark', 'protocol', 'grader']) }}
    cross join asked
    where
        coalesce(list_contains(asked.protocols, coalesce(known.protocol, 'unknown')), true)
        and coalesce(list_contains(asked.graders, coalesce(known.grader, 'unknown')), true)
        and asked.k <= measures.top_k
        and case asked.metric when 'mean' then measures.is_main else coalesce(asked.metric = measures.metric, true) end
    qualify row_number() over (
        partition by known.benchmark
        order by
            list_position(asked.protocols, coalesce(known.protocol, 'unknown')),
            list_position(asked.graders, coalesce(known.grader, 'unknown')),
            known.place, not measures.is_main, measures.higher_is_better is null, measures.metric
    ) = 1
{%- endmacro %}


{#
    A query: a table's columns, from the parameter `benchmarks` and the rows of table_boards. A column is a benchmark,
    a suite, or the average of the others, which has a null `unit` and is left out where it would repeat one.
    `column_parts` lists what averaged_sides needs.
#}
{% macro table_columns(boards) -%}
    with

    asked_for as materialized ({{ named_benchmarks('benchmarks') }}),

    members as materialized (
        select units.*, board.* exclude (benchmark), 1e0 / count(*) over (partition by units.unit) as weight
        from (
            select * from asked_for
            union all
            select every.benchmark, every.benchmark, 0 from {{ boards }} as every where benchmarks is null
        ) as units
        left join {{ boards }} as board on units.benchmark = board.benchmark
    ),

    units as (
        select
            m.unit,
            min(m.entry_place) as entry_place,
            count(*) > 1 or min(m.benchmark) != m.unit as is_suite,
            -- A harness's own average counts if it is asked for.
            bool_and(m.is_group and m.entry_place = 0) as is_group,
            {%- for name in ['protocol', 'grader'] %}
            string_agg(distinct m.{{ name }}, ', ' order by m.{{ name }}) as shown_{{ name }},
            {%- endfor %}
            min(m.shown_metric) as shown_metric,
            min(m.shown_k) as shown_k,
            case when count(distinct m.higher_is_better) = 1 then min(m.higher_is_better) end as higher_is_better,
            coalesce(bool_and(m.is_rate), false) as is_rate
        from members as m
        group by m.unit
        having count(m.board_id) > 0
    ),

    kinds as materialized (
        select
            u.* exclude (is_group, entry_place),
            cast(row_number() over (order by u.entry_place, u.is_group, lower(u.unit), u.unit) as integer) as column_id,
            dense_rank() over (
                order by u.shown_metric != 'mean', {{ averaged_first('u') }}, u.shown_metric, u.shown_k
            ) = 1 as is_averaged
        from units as u
    ),

    counted as materialized (select kinds.*, count_if(kinds.is_averaged) over () as n_averaged from kinds),

    every_column as materialized (
        select c.* exclude (n_averaged), c.is_averaged and c.n_averaged = 1 as is_summary from counted as c

        union all by name

        select
            (select cast(count(*) + 1 as integer) from kinds) as column_id,
            {%- for name in ['shown_metric', 'shown_k', 'higher_is_better', 'is_rate'] %}
            min(c.{{ name }}) as {{ name }},
            {%- endfor %}
            false as is_suite,
            false as is_averaged,
            true as is_summary
        from counted as c
        where c.is_averaged
        having count(*) > 1
    ),

    shares as (
        select
            every_column.column_id,
            m.benchmark,
            m.board_id,
            sum(m.weight / case when every_column.unit is null then c.n_averaged else 1 end) as weight,
            coalesce(min(m.shown_metric), 'mean') as metric,
            coalesce(min(m.shown_k), 1) as k
        from members as m
        inner join counted as c on m.unit = c.unit
        inner join every_column on m.unit = every_column.unit or (every_column.unit is null and c.is_averaged)
        group by every_column.column_id, m.benchmark, m.board_id
    )

    select every_column.*, listed.column_parts
    from every_column
    inner join (select shares.column_id, list(shares) as column_parts from shares group by shares.column_id) as listed
        on every_column.column_id = listed.column_id
{%- endmacro %}
