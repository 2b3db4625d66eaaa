{#
    A query: the complete, numbered checkpoints of the parameter `name` that can be paired. Those on one benchmark,
    protocol and grader make a curve.
#}
{% macro checkpoints() -%}
    select
        c.*,
        c.side_id as comparison_id,
        true as is_a,
        asked.*,
        cast(slice as varchar) as slice,
        min(c.side_id) over (partition by c.benchmark, c.protocol, c.grader) as curve_id,
        count(*) over (partition by c.benchmark, c.protocol, c.grader) as n_steps
    from {{ ref('all_sides') }} as c
    cross join (select {{ asked_metric() }}) as asked
    where
        c.name = name
        and c.is_complete
        and c.step is not null
        and not c.is_borrowed
        and {{ is_asked_benchmark('c') }}
        and {{ is_pairable('c', 'asked.metric', 'asked.k') }}
    qualify n_steps > 1
{%- endmacro %}


{# A query: the cells of `checkpoints`, for the questions that all of a curve's seeds and steps have. #}
{% macro checkpoint_cells(checkpoints) -%}
    select
        cell.*,
        saved.curve_id,
        saved.step
    from ({{ side_cells(checkpoints) }}) as cell
    inner join {{ checkpoints }} as saved on cell.side_id = saved.side_id
    window across as (partition by saved.curve_id, cell.item)
    qualify
        count(*) over across = saved.n_steps * max(cell.n_seeds) over across
        and min(cell.question_hash) over across is not distinct from max(cell.question_hash) over across
{%- endmacro %}
