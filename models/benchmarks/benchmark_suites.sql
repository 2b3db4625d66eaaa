with

listed as materialized (
    select suites.key as suite, unnest(suites.value) as entry
    from ({{ setting_entries('suites', 'varchar[]') }}) as suites
),

-- A rejected benchmark still belongs to its suites, which then have no score. A harness's own average of
-- other benchmarks does not, as it would count their questions twice.
known as (
    select benchmark from {{ ref('all_evaluations') }}
    union
    select benchmark from {{ ref('all_rejections') }}
    except
    select benchmark from {{ ref('all_evaluations') }} where is_group
),

members as (
    select suite, {{ unaliased('entry') }} as benchmark from listed where not regexp_matches(entry, '[*?]')
    union
    select listed.suite, known.benchmark
    from listed
    inner join known on {{ name_matches('known.benchmark', 'listed.entry') }} and listed.suite != known.benchmark
)

select suite, benchmark, cast(count(*) over (partition by suite) as integer) as n_benchmarks from members
