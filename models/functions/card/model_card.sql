with

runs as materialized ({{ card_runs() }}),

sides as materialized (
    select c.*, runs.* exclude (name)
    from {{ ref('all_sides') }} as c
    inner join runs on c.name = runs.name
    where
        c.is_complete
        and case when runs.is_named and at_step is not null then c.step = at_step else c.is_last end
        and (benchmarks is null or list_contains(benchmarks::varchar[], c.benchmark))
        {%- for name in ['protocol', 'grader'] %}
        -- A reported figure that names no {{ name }} may be of any.
        and coalesce(
            list_contains({{ as_names(name ~ 's') }}, coalesce(c.{{ name }}, 'unknown'))
            or (c.{{ name }} is null and not c.has_counts),
            true
        )
        {%- endfor %}
),

-- Where a reported figure does not name its protocol or grader, it stands on the first board that the card has.
boards as (
    select sides.benchmark, sides.protocol, sides.grader
    from sides
    left join {{ ref('benchmark_boards') }} as known
        on {{ same('sides', 'known', ['benchmark', 'protocol', 'grader']) }}
    qualify row_number() over (
        partition by sides.benchmark
        order by sides.protocol is null and not sides.has_counts, known.place, sides.protocol, sides.grader
    ) = 1
),

placed_sides as materialized ({{ placed_on('boards', 'sides') }}),

own_cells as materialized (
    select
        * replace (board_protocol as protocol, board_grader as grader),
        (board_protocol, board_grader) is distinct from (protocol, grader) as stands_in,
        {{ is_main_score('cell', 'cell.grader') }} and cell.slice is null as is_main_score
    from ({{ card_cells('placed_sides') }}) as cell
),

-- A figure that can stand for a missing mean is also listed as that.
stored as materialized (
    select *, true as is_offered from own_cells

    union all

    select * replace ('mean' as metric, null as k), own_cells.k is null and not list_contains(metrics, own_cells.metric)
    from own_cells
    where own_cells.is_main_score
    qualify
        row_number() over (partition by own_cells.side_id order by {{ main_score_order('own_cells') }}) = 1
        and own_cells.metric != 'mean'
),

-- By default: the named slices, and those of one label's value that they are made of.
wanted_slices as (
    select unnest(slices::varchar[]) as slice

    union

    select unnest(list_append(
        flatten(list_transform(
            map_entries(entry.value), lambda label: list_transform(label.value, lambda v: lower(label.key) || '=' || v)
        )),
        entry.key
    ))
    from ({{ setting_entries('slices', 'map(varchar, varchar[])') }}) as entry
    where slices is null
),

offered as (
    select
        stored.*,
        stored.k is null
        or stored.k = max(stored.k) over (partition by stored.side_id, stored.slice, stored.metric) as is_top_k,
        bool_or(stored.metric = 'mean') over (partition by stored.side_id) as has_mean,
        bool_or(stored.slice is not null and stored.protocol is distinct from 'greedy')
            over (partition by stored.name, stored.benchmark) as has_sampled_slices,
        stored.benchmark in (
            select members.benchmark
            from {{ ref('benchmark_suites') }} as members
            inner join sides on members.suite = sides.benchmark and sides.is_named
        ) as is_in_suite
    from stored
    where stored.is_offered and list_contains(metrics, stored.metric)
),

-- What the named runs have decides the measures: pass@k at their largest k, and of a suite's parts only the mean.
measures as (
    select distinct o.benchmark, o.protocol, o.grader, o.slice, o.metric, o.k
    from offered as o
    where
        o.is_named
        and o.is_top_k
        and not (o.k is not distinct from 1 and o.has_mean)
        and not (o.is_in_suite and o.has_mean and o.metric != 'mean')
        and (
            o.slice is null
            or (
                o.slice in (select wanted_slices.slice from wanted_slices)
                and o.metric = 'mean'
                and (slices is not null or o.protocol is distinct from 'greedy' or not o.has_sampled_slices)
            )
        )
),

cells as materialized (
    select stored.*
    from stored
    semi join measures on {{ same('stored', 'measures', ['benchmark', 'protocol', 'grader', 'slice', 'metric', 'k']) }}
),

comparisons as materialized (
    select
        one.side_id as a_id,
        other.side_id as b_id,
        other.name as rival,
        one.slice,
        one.metric,
        coalesce(one.k, 1) as k,
        one.value - other.value as diff,
        one.metric in ({{ metric_names(['mean']) }}) as is_testable
    from cells as one
    inner join cells as other on {{ same('one', 'other', ['benchmark', 'protocol', 'grader', 'slice', 'metric', 'k']) }}
    where other.name in (one.parent, one.base)
),

testable as (select * from comparisons where comparisons.is_testable),

-- A family is all the tests of one run against one other.
tests as materialized (
    select
        comparisons.* replace (case when comparisons.is_testable then r.diff else comparisons.diff end as diff),
        r.ci_low,
        r.ci_high,
        r.p_value,
        r.p_family,
        r.is_paired,
        r.p_pooled is not null as is_pooled,
        r.n_unmatched,
        list(r.p_family) over (partition by r.a, r.b) as family
    from comparisons
    left join {{ tested('testable') }} as r on {{ same('comparisons', 'r', ['a_id', 'b_id', 'slice', 'metric', 'k']) }}
)

select
    cells.name as run,
    cells.is_named,
    cells.run_place,
    cast(dense_rank() over (
        order by
            lower(cells.benchmark), cells.benchmark, cells.protocol, cells.grader,
            list_position(metrics, cells.metric), cells.k, cells.slice nulls first
    ) as integer) as measure_place,
    cells.benchmark,
    cells.protocol,
    cells.grader,
    cells.slice,
    cells.metric,
    cells.k,
    cells.step,
    cells.n_seeds,
    cells.n_samples,
    cells.n_questions,
    cells.basis,
    cells.is_rate,
    cells.value,
    cells.ci_low,
    cells.ci_high
    {%- for rival in ['parent', 'base'] %},
    cells.{{ rival }},
    on_{{ rival }}.diff as {{ rival }}_diff,
    on_{{ rival }}.ci_low as {{ rival }}_ci_low,
    on_{{ rival }}.ci_high as {{ rival }}_ci_high,
    on_{{ rival }}.n_unmatched as {{ rival }}_n_unmatched,
    on_{{ rival }}.p_value as {{ rival }}_p_value,
    {{ ref('holm') }}(on_{{ rival }}.p_family, on_{{ rival }}.family) as {{ rival }}_p_holm,
    cast(list_count(on_{{ rival }}.family) as integer) as {{ rival }}_family_size
    {%- endfor %},
    cells.higher_is_better,
    nullif(concat_ws('. ', cells.shortfall, case when cells.stands_in then {{ stand_in_note('cells.name') }} end), '')
        as note,
    cells.is_suite
    {%- for rival in ['parent', 'base'] %}{% for name in ['p_family', 'is_paired', 'is_pooled'] %},
    on_{{ rival }}.{{ name }} as {{ rival }}_{{ name }}
    {%- endfor %}{% endfor %},
    cells.is_base_an_ancestor
from cells
{%- for rival in ['parent', 'base'] %}
left join tests as on_{{ rival }}
    on
        cells.side_id = on_{{ rival }}.a_id
        and cells.{{ rival }} = on_{{ rival }}.rival
        and {{ same('cells', 'on_' ~ rival, ['slice', 'metric']) }}
        and coalesce(cells.k, 1) = on_{{ rival }}.k
{%- endfor %}
order by measure_place, cells.run_place
