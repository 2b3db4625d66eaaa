with

versions as (
    select distinct config, bare_config, origin_suffix, run, seed, contract, start_run
    from {{ ref('int_versions_named') }}
    where exclusion_reason is null
),

planned as (
    select names.config, names.run, plans.seed
    from {{ ref('stg_planned_runs') }} as plans
    inner join {{ ref('scope_run_names') }} as names on plans.seeded_run = names.seeded_run
),

configs as (
    select config, bare_config, origin_suffix from versions
    union
    select config, config as bare_config, null from planned
),

unevaluated as (
    select config, seed from planned
    union
    select config, seed from {{ ref('scope_unread_results') }}
),

seen as (
    select config, run as member from versions
    where seed is null
    union
    select config, run from planned
    where seed is null
    union
    select configs.config, versions.seed
    from configs
    inner join versions on {{ same('configs', 'versions', ['bare_config', 'origin_suffix']) }}
    where versions.seed is not null
    union
    select configs.config, unevaluated.seed
    from configs
    inner join unevaluated on configs.bare_config = unevaluated.config
    where unevaluated.seed is not null
),

configured as (
    select distinct
        configs.config,
        unnest(declarations.value) as member
    from configs
    inner join ({{ setting_entries('expected_seeds', 'varchar[]') }}) as declarations
        on {{ matches_any_name('configs', ['config', 'bare_config'], 'declarations.key') }}
),

declared as (
    select config, member from configured
    union
    select versions.config, seeds.member
    from versions
    cross join {{ contract_values('seed', 'varchar') }} as seeds (member)
    where
        versions.contract = 'nltower'
        and versions.start_run is not null
        and versions.config not in (select configured.config from configured)
)

select config, member from declared
union all
select config, member from seen
where config not in (select declared.config from declared)
