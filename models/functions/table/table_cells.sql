with

entries as materialized (
    select r.*
    from {{ ref('table_rows') }}(name_list) as r
    where case when r.fault is null then true else error(r.fault) end
),

own_sides as materialized (
    select c.* exclude (members, settings)
    from {{ ref('all_sides') }} as c
    where not c.is_suite and c.name in (select entries.name from entries)
),

boards as materialized ({{ table_boards('own_sides') }}),

table_columns as materialized ({{ table_columns('boards') }}),

parts as materialized (select unnest(table_columns.column_parts, recursive := true) from table_columns),

placed as materialized ({{ placed_on('boards', 'own_sides') }}),

placed_sides as materialized (
    select * from placed as c
    where c.is_on_board and c.benchmark in (select parts.benchmark from parts)
),

-- A row is one checkpoint: the one asked for, or else the last of those that have most of the benchmarks.
steps as (
    select
        entries.entry_place,
        entries.name,
        coalesce(entries.asked_step, c.step) as step,
        entries.asked_step is not null as is_step_asked,
        entries.is_exact,
        count(c.name) as n_held,
        count(*) filter (where c.is_complete) as n_complete
    from entries
    left join placed_sides as c
        on
            entries.name = c.name
            and case
                when entries.asked_step is null then all_steps or not c.is_borrowed
                else entries.asked_step = c.step
            end
    group by entries.entry_place, entries.name, entries.asked_step, entries.is_exact, c.step
),

chosen_steps as (
    select s.*, row_number() over (curve order by s.step desc nulls first) > 1 as has_later_step
    from steps as s
    where s.n_held > 0 or s.is_exact
    window curve as (partition by s.entry_place, s.name)
    qualify all_steps or row_number() over (curve order by s.n_complete desc, s.step desc nulls first) = 1
),

table_rows as materialized (
    select s.* from chosen_steps as s
    qualify row_number() over (partition by s.name, s.step order by s.entry_place) = 1
),

-- A benchmark that the row's checkpoint lacks is shown at its own latest step, and enters no average.
cells as materialized (
    select
        r.* exclude (is_step_asked, is_exact, n_held, n_complete),
        table_columns.*,
        case when own.name is null and latest.name is not null then latest.step else r.step end as cell_step,
        hash(r.name, table_columns.unit) in (
            select hash(c.name, c.benchmark) from placed as c
            group by c.name, c.benchmark
            having not bool_or(c.is_on_board)
        ) as is_elsewhere
    from table_rows as r
    cross join table_columns
    left join placed_sides as own
        on r.name = own.name and table_columns.unit = own.benchmark and r.step is not distinct from own.step
    left join (select * from placed_sides as c where c.is_last and not all_steps) as latest
        on r.name = latest.name and table_columns.unit = latest.benchmark and not r.is_step_asked
),

checkpoints as (select cells.name, cells.cell_step as step from cells),

estimates as materialized (
    select
        cells.*,
        s.* exclude (column_id, name, step, is_rate),
        cells.is_rate and coalesce(bool_and(s.is_rate) over (partition by cells.column_id), true) as is_column_rate
    from cells
    left join {{ averaged('parts', 'checkpoints') }} as s
        on cells.column_id = s.column_id and cells.name = s.name and cells.cell_step is not distinct from s.step
),

rated as (select e.* exclude (is_column_rate) replace (e.is_column_rate as is_rate) from estimates as e)

select
    s.*,
    case
        when s.unit is null then 'Average'
        when lower(known.label) = 'average' then known.label || ' (given)'
        else coalesce(known.label, s.unit)
    end as label,
    case
        when s.is_elsewhere
            then s.name || ' has ' || s.unit || ' only under another protocol or grader'
        when s.is_off_scale and s.unit is not null then s.obstacle
        else s.shortfall
    end as note
from ({{ with_seed_intervals('rated') }}) as s
left join {{ ref('benchmarks') }} as known on s.unit = known.benchmark
