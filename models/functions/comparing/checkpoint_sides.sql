with

asked as (
    select
        {{ asked_metric() }},
        cast(slice as varchar) as slice,
        benchmarks is not null or coalesce(
            benchmark = 'overall' and benchmark not in (select c.benchmark from {{ ref('all_sides') }} as c), false
        ) as is_overall
),

-- A track is the checkpoints on one benchmark, protocol and grader. It is paired if at least half of them can be.
candidates as materialized (
    select
        c.*,
        asked.*,
        {{ is_pairable('c', 'asked.metric', 'asked.k') }} as can_pair,
        min(c.side_id) over track as track_id,
        count(*) over track as n_saved,
        count_if(can_pair) over track >= greatest(2, n_saved / 2) as is_paired
    from {{ ref('all_sides') }} as c
    cross join asked
    where
        c.name = name and c.is_complete and c.step is not null and not c.is_borrowed
        and case when asked.is_overall then not c.is_suite else {{ is_asked_benchmark('c') }} end
    window track as (partition by c.benchmark, c.protocol, c.grader)
),

unpaired as (
    select c.*, c.side_id as estimate_id, 0 as pool_id, 1e0 as weight from candidates as c where not c.is_paired
),

usable as materialized (
    select c.*, e.seeds, e.se_questions
    from candidates as c
    left join {{ estimated('unpaired') }} as e on c.side_id = e.estimate_id
    where case when c.is_paired then c.can_pair else e.value is not null end
    qualify count(*) over (partition by c.track_id) > 1
),

boards as materialized (
    select distinct usable.track_id, known.*
    from usable
    inner join {{ ref('benchmark_boards') }} as known
        on {{ same('usable', 'known', ['benchmark', 'protocol', 'grader']) }}
    where usable.is_overall
    qualify known.place = min(known.place) over (partition by known.benchmark)
),

weights as materialized ({{ weighted_benchmarks('benchmarks', 'boards') }}),

-- A curve is one track, or for the overall score one of each benchmark, at the steps that all have.
curves as (
    select
        usable.*,
        case when usable.is_overall then 0 else usable.track_id end as curve_id,
        case when usable.is_overall then (select count(*) from weights as every) else 1 end as n_tracks,
        coalesce(weights.weight, 1) as weight
    from usable
    left join boards on usable.track_id = boards.track_id
    left join weights on boards.benchmark = weights.benchmark
    where not usable.is_overall or weights.weight is not null
    qualify count(*) over (partition by curve_id, usable.step) = n_tracks
)

select
    curves.*,
    curves.side_id as comparison_id,
    true as is_a,
    count(*) over (partition by curves.track_id) as n_steps
from curves
qualify n_steps > 1
