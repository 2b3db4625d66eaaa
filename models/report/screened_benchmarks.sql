select sides.benchmark, count(*) as n_models
from {{ ref('all_sides') }} as sides
inner join {{ ref('benchmark_boards') }} as boards on {{ same('sides', 'boards', ['benchmark', 'protocol', 'grader']) }}
where boards.place = 1 and sides.is_config and sides.is_last and sides.has_counts and sides.has_ids
group by sides.benchmark
having count(*) >= {{ var('min_quality_models') }}
