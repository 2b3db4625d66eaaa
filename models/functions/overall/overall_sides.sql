with

boards as materialized (
    select * from {{ ref('benchmark_boards') }} as known
    where protocol is null or coalesce(known.protocol, 'unknown') = protocol
    qualify row_number() over (partition by known.benchmark order by known.place) = 1
),

weights as materialized ({{ weighted_benchmarks('benchmark_names', 'boards') }}),

parts as materialized (
    select
        weights.*,
        0 as column_id,
        boards.board_id,
        boards.higher_is_better,
        case when coalesce(k, 1) = 1 then 'mean' else 'pass@k' end as metric,
        {{ whole_k('coalesce(k, 1)') }} as k
    from weights
    left join boards on weights.benchmark = boards.benchmark
)

select
    s.* exclude (obstacle, shortfall, stands_in),
    (select bool_and(parts.higher_is_better) from parts) as higher_is_better,
    row_number() over (curve order by s.value is null, s.n_benchmarks desc, s.step desc nulls first) = 1 as is_last,
    nullif(concat_ws(
        '. ',
        coalesce(s.obstacle, case when not s.has_error then s.name || ' gives no standard error on some benchmark' end),
        s.shortfall,
        case
            when is_last and s.value is not null and row_number() over (curve order by s.step desc nulls first) > 1
                then 'A later step of ' || s.name || ' has no overall score'
        end,
        case when s.stands_in then {{ stand_in_note('s.name') }} end
    ), '') as note
from {{ averaged('parts') }} as s
window curve as (partition by s.name)
