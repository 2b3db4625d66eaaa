{# A call of checkpoint_sides on a function's own parameters. #}
{% macro checkpoints() -%}
    {{ ref('checkpoint_sides') }}(name, k, benchmark, benchmarks, slice, metric)
{%- endmacro %}


{# A query: the cells of the paired tracks in `saved`, for the questions that all of a track's seeds and steps have. #}
{% macro checkpoint_cells(saved) -%}
    select
        cell.*,
        point.track_id,
        point.step
    from ({{ side_cells('(select * from ' ~ saved ~ ' as every where every.is_paired)') }}) as cell
    inner join {{ saved }} as point on cell.side_id = point.side_id
    window across as (partition by point.track_id, cell.item)
    qualify
        count(*) over across = point.n_steps * max(cell.n_seeds) over across
        and min(cell.question_hash) over across is not distinct from max(cell.question_hash) over across
{%- endmacro %}


{# A query: one row per curve, step and seed of `saved`, with its value. `scored` has their checkpoint_cells. #}
{% macro checkpoint_values(saved, scored) -%}
    select point.curve_id, point.step, seed.seed_id, sum(point.weight * seed.value) as value
    from (
        select cell.side_id, cell.seed_id, avg(cell.x) as value
        from {{ scored }} as cell
        group by cell.side_id, cell.seed_id
        union all
        select point.side_id, unnest(point.seeds, recursive := true) from {{ saved }} as point
    ) as seed
    inner join {{ saved }} as point on seed.side_id = point.side_id
    group by point.curve_id, point.step, seed.seed_id
    having count(*) = min(point.n_tracks)
{%- endmacro %}


{# A query: one row per curve of `saved`, with the columns that name it, and a note of the checkpoints left out. #}
{% macro checkpoint_curves(saved) -%}
    select
        point.curve_id,
        min(case when point.is_overall then 'overall' else point.benchmark end) as benchmark,
        {%- for name in ['protocol', 'grader'] %}
        case when count(distinct [point.{{ name }}]) = 1 then min(point.{{ name }}) end as {{ name }},
        {%- endfor %}
        {%- for name in ['slice', 'metric', 'k', 'n_seeds'] %}
        min(point.{{ name }}) as {{ name }},
        {%- endfor %}
        cast(min(point.n_steps) as integer) as n_steps,
        cast(min(point.n_tracks) as integer) as n_benchmarks,
        bool_and(point.higher_is_better) as higher_is_better,
        bool_and(point.is_paired) as is_paired,
        'Checkpoints that lack what the others have, left out: '
        || nullif(max(point.n_saved) - min(point.n_steps), 0) || '.' as left_out
    from {{ saved }} as point
    group by point.curve_id
{%- endmacro %}
