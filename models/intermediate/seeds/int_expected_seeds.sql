-- One row per configuration and seed that its mean needs: those declared for it, or else all that it
-- has anywhere, planned and rejected runs included. A run with no seed counts under its own name.
with

attempts as (
    select distinct config, run, seed, contract, start_run
    from {{ ref('int_attempts_placed') }}
    where exclusion_reason is null
),

seen as (
    select config, coalesce(seed, run) as member from attempts
    union
    select names.config, coalesce(planned.seed, names.run) as member
    from {{ source('raw', 'planned_runs') }} as planned
    inner join {{ ref('int_run_names') }} as names on planned.seeded_run = names.seeded_run
),

declarations as (
    select unnest(map_entries({{ setting('expected_seeds', 'map(varchar, varchar[])') }}), recursive := true)
),

configured as (
    select distinct
        configs.config,
        unnest(declarations.value) as member
    from (select distinct config from seen) as configs
    inner join declarations on {{ name_matches('configs.config', 'declarations.key') }}
),

declared as (
    select config, member from configured
    union
    select attempts.config, seeds.member
    from attempts
    cross join {{ contract_values('seed', 'varchar') }} as seeds (member)
    where
        attempts.contract = 'nltower'
        and attempts.start_run is not null
        and attempts.config not in (select configured.config from configured)
)

select config, member from declared
union all
select config, member from seen
where config not in (select declared.config from declared)
