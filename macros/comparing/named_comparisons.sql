{#
    A query: the comparisons that a function's parameters ask for: a, b, step_a, step_b, protocol, protocol_a,
    protocol_b, slice and, unless `every_benchmark`, benchmark. A suite is compared only when it is named. `board_id`
    and `place` are those of benchmark_boards.

    Where the two share no board of a benchmark, a reported figure is compared on the first board that it fits.
#}
{% macro named_comparisons(every_benchmark=false) -%}
    {%- set protocol_a = 'coalesce(protocol_a, protocol, protocol_b)' %}
    {%- set protocol_b = 'coalesce(protocol_b, protocol, protocol_a)' -%}
    select
        side_a.side_id as a_id,
        side_b.side_id as b_id,
        cast(slice as varchar) as slice,
        boards.board_id,
        boards.place,
        {{ same('side_a', 'side_b', ['grader']) }} and side_a.is_asked_protocol and side_b.is_asked_protocol
        and ({{ same('side_a', 'side_b', ['protocol']) }} or {{ protocol_a }} is not null) as is_exact
    from ({{ named_sides('a', 'step_a', protocol_a, every_benchmark) }}) as side_a
    inner join ({{ named_sides('b', 'step_b', protocol_b, every_benchmark) }}) as side_b
        on side_a.benchmark = side_b.benchmark
    left join {{ ref('benchmark_boards') }} as boards
        on
            side_a.benchmark = boards.benchmark
            {%- for name in ['protocol', 'grader'] %}
            and coalesce(side_a.{{ name }}, side_b.{{ name }}) is not distinct from boards.{{ name }}
            {%- endfor %}
    where is_exact or {{ fits('side_a', 'side_b') }} or {{ fits('side_b', 'side_a') }}
    qualify is_exact or row_number() over (
        partition by side_a.benchmark order by is_exact desc, boards.place, side_a.protocol, side_b.protocol, a_id, b_id
    ) = 1
{%- endmacro %}


{% macro named_sides(name, step, protocol, every_benchmark) -%}
    select *, coalesce(coalesce(c.protocol, 'unknown') = {{ protocol }}, true) as is_asked_protocol
    from {{ ref('all_sides') }} as c
    where
        c.name = {{ name }}
        and case when {{ step }} is null then c.is_last and not c.is_partial else c.step = {{ step }} end
        and {{ 'not c.is_suite' if every_benchmark else is_asked_benchmark('c') }}
        and (is_asked_protocol or (c.protocol is null and not c.has_counts))
{%- endmacro %}


{% macro is_asked_benchmark(side) -%}
    case when benchmark is null then not {{ side }}.is_suite else {{ side }}.benchmark = benchmark end
{%- endmacro %}
