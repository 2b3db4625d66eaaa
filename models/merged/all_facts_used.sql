{{ config(post_hook="
    update {{ ref('scope') }} set status = 'stale'
    where {{ is_last_batch() }} and family in (
        select known.family
        from {{ this }} as used
        left join {{ ref('benchmark_facts') }} as facts on used.fact_key = facts.fact_key
        inner join {{ ref('scope') }} as known on {{ base_name('used.config') }} = known.name
        where used.fact is distinct from facts.fact
    )
") }}

with

used as (
    select config, unnest([hash('slices', benchmark), hash('contract', benchmark)]) as fact_key
    from {{ ref('int_versions_named') }}
    union
    select config, unnest([hash('direction', benchmark, grader), hash('suites', benchmark), set_key])
    from {{ ref('int_published') }}
    union
    select config, set_key from {{ ref('int_seed_members') }}
)

select used.config, used.fact_key, facts.fact
from used
left join {{ ref('benchmark_facts') }} as facts on used.fact_key = facts.fact_key
