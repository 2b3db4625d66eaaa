{# A query: the complete, numbered checkpoints of the parameter `name` that can be paired, by course. #}
{% macro checkpoints() -%}
    select
        c.*,
        c.contender_id as contest_id,
        true as is_a,
        asked.*,
        cast(slice as varchar) as slice,
        min(c.contender_id) over (partition by c.benchmark, c.protocol, c.grader) as course_id,
        count(*) over (partition by c.benchmark, c.protocol, c.grader) as n_steps
    from {{ ref('int_contenders') }} as c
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


{# A query: the cells of `checkpoints`, for the questions that all of a course's seeds and steps have. #}
{% macro checkpoint_cells(checkpoints) -%}
    select
        cell.*,
        saved.course_id,
        saved.step
    from ({{ contender_cells(checkpoints) }}) as cell
    inner join {{ checkpoints }} as saved on cell.contender_id = saved.contender_id
    window across as (partition by saved.course_id, cell.item)
    qualify
        count(*) over across = saved.n_steps * max(cell.n_seeds) over across
        and min(cell.question_hash) over across is not distinct from max(cell.question_hash) over across
{%- endmacro %}
