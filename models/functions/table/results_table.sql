with

entries as materialized (
    select
        case
            when baseline is null then {{ as_names('names') }}
            else list_prepend(cast(baseline as varchar), coalesce({{ as_names('names') }}, ['*']))
        end as every
),

exact_cells as materialized (
    select c.*, baseline is not null and c.entry_place = 1 as is_baseline
    from {{ ref('table_cells') }}(
        (select entries.every from entries), benchmarks, metric, k, protocol, grader, false
    ) as c
    qualify case
        when count(*) filter (where is_baseline) over (partition by c.column_id) > 1
            then error('The baseline must be one run or configuration, and ' || baseline || ' matches several.')
        else true
    end
),

cells as materialized (
    select
        c.* replace (
            case
                when c.unit is null and c.is_rate and c.value is not null and rounded_to is not null
                    then avg(round(100 * {{ past_a_tie('c.value') }}, cast(rounded_to as integer)) / 100)
                    filter (where c.is_averaged) over (partition by c.name, c.step)
                else c.value
            end as value
        ),
        row_number() over (order by c.column_id, c.name, c.step) as place
    from exact_cells as c
),

-- Only like is ranked with like. Where all are level, none is the best.
ranked as materialized (
    select
        c.*,
        round(case when c.higher_is_better then -c.value when not c.higher_is_better then c.value end, 12) as demerit,
        demerit = min(demerit) over peers and demerit < max(demerit) over peers as is_best,
        first_value(c.place) over (peers order by demerit, c.name, c.step) as leader_place,
        min(c.place) filter (where c.is_baseline) over peers as baseline_place,
        c.place = leader_place or c.is_baseline as is_reference
    from cells as c
    where c.value is not null and c.has_usual_questions
    window peers as (partition by c.column_id)
),

differences as materialized ({{ average_differences('ranked', against_references=true) }}),

-- The best was picked for its score, so its family is all of a column's pairs. A baseline's is the row.
families as materialized (
    select
        d.*,
        rivals.is_against_best,
        case when rivals.is_against_best then hash(one.column_id) else hash(one.name, one.step) end as family
    from ({{ with_tests('differences') }}) as d
    inner join ranked as one on d.place_a = one.place
    cross join (select unnest([true, false]) as is_against_best) as rivals
    where
        d.place_a != d.place_b
        and d.place_b = case when rivals.is_against_best then one.leader_place else one.baseline_place end
),

tests as materialized (
    {{ with_holm(
        'families',
        'is_against_best, family',
        'case when placed.is_against_best then n_tests * (n_tests + 1) // 2 else n_tests end'
    ) }}
)

select
    cells.name,
    cells.step,
    cells.unit as benchmark,
    cells.label,
    cells.shown_protocol as protocol,
    cells.shown_grader as grader,
    cells.shown_metric as metric,
    case when cells.shown_metric similar to '.*[@^]k' then cells.shown_k end as k,
    cells.value,
    cells.ci_low,
    cells.ci_high,
    coalesce(ranked.is_best, false) as is_best,
    case
        when ranked.is_best then true
        when on_best.p_holm is not null and ranked.demerit is not null
            then not {{ is_significant('on_best.p_holm') }} or (on_best.diff > 0) = cells.higher_is_better
    end as is_tied_with_best,
    case when not cells.is_baseline then cells.value - base.value end as diff,
    on_base.ci_low as diff_ci_low,
    on_base.ci_high as diff_ci_high,
    on_base.p_holm as diff_p_holm,
    {{ is_significant('on_base.p_holm') }} as is_diff_clear,
    cells.cell_step,
    cells.n_seeds,
    case when cells.is_reported then 'reported' when not cells.is_reported then 'computed' end as basis,
    cells.is_rate,
    cells.higher_is_better,
    ranked.demerit is not null as is_ranked,
    cells.is_baseline,
    cells.is_averaged,
    cells.is_summary,
    case when cells.is_suite then len(cells.column_parts) end as suite_size,
    cells.has_later_step,
    coalesce(cells.stands_in and cells.value is not null, false) as stands_in,
    cells.pool is not null as is_pooled,
    cells.note,
    cast(cells.entry_place as integer) as entry_place,
    cells.column_id as column_place
from cells
left join ranked on cells.place = ranked.place
left join (select * from cells as c where c.is_baseline) as base on cells.column_id = base.column_id
left join (select * from tests where tests.is_against_best) as on_best on cells.place = on_best.place_a
left join (select * from tests where not tests.is_against_best) as on_base on cells.place = on_base.place_a
order by cells.entry_place, cells.name, cells.step, cells.column_id
