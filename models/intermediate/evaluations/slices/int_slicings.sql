select
    evaluation_id,
    count_set_id,
    ks,
    is_bounded,
    case
        when contract = 'nltower' then (select list(head) from {{ contract_values('head', 'integer') }} as h (head))
    end as heads,
    case
        when has_ids and benchmark in (select sliced.benchmark from {{ ref('benchmark_slices') }} as sliced)
            then benchmark
    end as labelled_benchmark
from {{ ref('int_evaluations') }}
where count_set_id is not null and (heads is not null or labelled_benchmark is not null)
