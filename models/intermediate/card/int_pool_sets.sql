with

patterns as (select unnest({{ section_setting('contamination', 'benchmarks', 'varchar[]') }}) as pattern),

known as (select distinct benchmark from {{ ref('stg_parts') }}),

sets as (
    select distinct load_id, set_name, is_named_benchmark, source
    from {{ ref('stg_pool_problems') }}
    where {{ is_sound("load_id || ':'", 'pool') }}
),

benchmarks as (
    select names.name
    from (select set_name as name from sets union select source from sets) as names
    where
        lower(names.name) in (select lower(known.benchmark) from known)
        or exists (select 1 from patterns where {{ name_matches('lower(names.name)', 'lower(patterns.pattern)') }})
),

files as (
    select
        load_id,
        bool_or(is_named_benchmark or set_name in (select benchmarks.name from benchmarks)) is true as is_named,
        is_named or bool_and(
            (source in (select benchmarks.name from benchmarks)) is true and set_name not ilike '%train%'
        ) as is_benchmark
    from sets
    group by load_id
)

select
    *,
    hash(
        (select {{ set_hash('f.load_id, f.is_benchmark') }} from files as f),
        {{ setting('contamination', 'varchar') }}
    ) as search_id
from files
