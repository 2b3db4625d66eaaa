select
    'contaminated_pool' as rule,
    null::varchar as run,
    benchmark,
    format(
        '{} problems of the pool match {} of {}. No schedule draws them.',
        count(distinct [source, problem]), count(distinct question), benchmark
    ) as message,
    'See marts.pool_contamination. If a run was trained on them, its score there is in doubt.' as remedy
from {{ ref('pool_contamination') }}
group by benchmark

union all

select
    'pool_not_checked',
    null,
    null,
    'No file of problems is known to be a benchmark''s, so the pool was not checked for contamination.',
    'Add the benchmarks'' problems, and list their files'' names under contamination.benchmarks.'
from {{ ref('int_pool_sets') }}
having count(*) > 0 and not bool_or(is_benchmark)

union all

select
    'pass_rates_unmatched',
    run,
    null,
    format('{} pass rates match no single problem of the pool. No schedule draws them.', count(*)),
    'Add their problems. Where sources share ids, give the pass rates a source column.'
from {{ ref('pool_prompts') }}
where status = 'unknown_problem'
group by run

union all by name

{{ gave_way(ref('chk_pool')) }}
