{#
    A query: the comparisons that a function's parameters ask for: a, b, step_a, step_b, benchmark, protocol,
    protocol_a, protocol_b and slice. A suite is compared only when it is named.
#}
{% macro named_comparisons() -%}
    select
        side_a.side_id as a_id,
        side_b.side_id as b_id,
        cast(slice as varchar) as slice
    from ({{ named_sides('a', 'step_a', 'coalesce(protocol_a, protocol, protocol_b)') }}) as side_a
    inner join ({{ named_sides('b', 'step_b', 'coalesce(protocol_b, protocol, protocol_a)') }}) as side_b
        on {{ same('side_a', 'side_b', ['benchmark', 'grader']) }}
    where side_a.protocol is not distinct from side_b.protocol or (protocol_a is not null and protocol_b is not null)
{%- endmacro %}


{% macro named_sides(name, step, protocol) -%}
    select * from {{ ref('all_sides') }} as c
    where
        c.name = {{ name }}
        and case when {{ step }} is null then c.is_last and not c.is_partial else c.step = {{ step }} end
        and {{ is_asked_benchmark('c') }}
        and ({{ protocol }} is null or coalesce(c.protocol, 'unknown') = {{ protocol }})
{%- endmacro %}


{% macro is_asked_benchmark(side) -%}
    case when benchmark is null then not {{ side }}.is_suite else {{ side }}.benchmark = benchmark end
{%- endmacro %}


{# A call of the stored test_comparisons on the rows of `comparisons` (a_id, b_id, metric, k, slice). #}
{% macro tested(comparisons, cluster='null') -%}
    {{ ref('test_comparisons') }}(
        (
            select list(distinct { 'a_id': w.a_id, 'b_id': w.b_id, 'metric': w.metric, 'k': w.k, 'slice': w.slice })
            from {{ comparisons }} as w
        ),
        {{ cluster }}
    )
{%- endmacro %}
