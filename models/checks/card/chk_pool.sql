with

rates as materialized (
    select
        *,
        load_id || ':' as subject_id,
        (n, correct) as value,
        concat(problem, ' with ', correct, ' correct of ', n) as counts
    from {{ ref('stg_pool_pass_rates') }}
),

problems as materialized (
    select
        load_id || ':' as subject_id,
        load_id,
        case when is_named_benchmark or source is null then set_name else source end as source,
        problem,
        hash(text) as value
    from {{ ref('stg_pool_problems') }}
),

listed as materialized (
    select subject_id, load_id, run, source, problem, hash(value) as value, correct / nullif(n, 0) as pass_rate
    from rates
    union all
    select subject_id, load_id, null, source, problem, value, null from problems
),

repeats as (
    select subject_id, min(problem) as repeated_id
    from (
        select subject_id, problem from listed
        group by subject_id, run, source, problem
        having min(value) != max(value)
    )
    group by subject_id
),

contradicted as ({{ contradictions('listed', ['run', 'source', 'problem'], 'pass_rate') }}),

counted as (
    select
        subject_id,
        min(counts) filter (where not coalesce(n >= 1 and correct between 0 and n, false)) as impossible_counts,
        -- Two decimals are the fewest that a pass rate is printed with.
        min(counts || ' and the pass rate ' || reported_pass_rate)
        filter (where not {{ agrees('reported_pass_rate', 'correct / nullif(n, 0)', '0.005') }}) as wrong_rate
    from rates
    group by subject_id
)

select
    files.subject_id,
    {{ place_of('files.subject_id') }},
    counted.impossible_counts,
    counted.wrong_rate,
    repeats.repeated_id,
    contradicted.* exclude (subject_id)
from (select distinct subject_id from listed) as files
left join counted on files.subject_id = counted.subject_id
left join repeats on files.subject_id = repeats.subject_id
left join contradicted on files.subject_id = contradicted.subject_id
