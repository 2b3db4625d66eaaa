with

requests as materialized (
    select listed.*, hash(listed.side_id, listed.metric, listed.k, listed.slice) as part_id
    from (select unnest(request_list, recursive := true)) as listed
),

parts as materialized (
    select
        asked.*,
        side.* exclude (side_id, settings),
        {{ is_pairable('side', 'asked.metric', 'asked.k') }} as is_pairable
    from (select distinct part_id, side_id, metric, k, slice from requests) as asked
    inner join {{ ref('all_sides') }} as side on asked.side_id = side.side_id
    where side.has_all_seeds
),

stored as materialized ({{ stored_estimates('parts') }}),

unstored as (
    select parts.*, parts.part_id as comparison_id, true as is_a
    from parts
    anti join stored on parts.part_id = stored.part_id
    where parts.is_pairable
),

part_estimates as materialized (
    select
        requests.estimate_id,
        requests.pool_id,
        requests.weight,
        found.*,
        parts.* exclude (part_id, members),
        count(*) over (partition by requests.estimate_id) as n_parts
    from requests
    left join (select * from stored union all by name ({{ counted_estimates('unstored') }})) as found
        on requests.part_id = found.part_id
    left join parts on requests.part_id = parts.part_id
),

-- Benchmarks are averaged within each seed first, so that a seed that is lucky on all of them counts once.
seeds as (
    select
        p.estimate_id,
        p.seed.seed_id,
        sum(p.weight * p.seed.value) as value,
        count(*) = min(p.n_parts) as has_all_parts
    from (select estimate_id, weight, n_parts, unnest(seeds) as seed from part_estimates) as p
    group by p.estimate_id, p.seed.seed_id
),

spreads as (
    select estimate_id, {{ seed_moments('value') }}, list({ 'seed_id': seed_id, 'value': value }) as seeds
    from seeds
    group by estimate_id
    having bool_and(has_all_parts)
),

sums as (
    select
        estimate_id,
        min(pool_id) as pool_id,
        sum(power(weight, 2) * seed_noise) as seed_noise,
        {%- for name in ['se_questions', 'below', 'above'] %}
        sqrt(sum(power(weight * {{ name }}, 2))) as {{ name }},
        {%- endfor %}
        count(se_questions) = count(*) as has_error,
        bool_and(is_rate) as is_rate,
        bool_or(is_reported) as is_reported,
        bool_or(is_off_scale) as is_off_scale,
        bool_or(is_borrowed) as is_borrowed,
        bool_and(is_config and is_complete) as is_whole_config,
        list({
            'side_id': side_id, 'benchmark': benchmark, 'weight': weight, 'metric': metric, 'k': k,
            'is_pairable': is_pairable, 'se_questions': se_questions,
            'value': list_avg(list_transform(seeds, lambda seed: seed.value))
        }) as parts
    from part_estimates
    group by estimate_id
),

estimates as (
    select sums.*, spreads.* exclude (estimate_id, mean), spreads.mean as value
    from sums
    inner join spreads on sums.estimate_id = spreads.estimate_id
)

select
    *,
    case
        when not is_borrowed then {{ seed_pool('estimates', 'is_whole_config and n_seeds > 1', 'over peers') }}
    end as pool
from estimates
window peers as (partition by pool_id, is_rate, is_reported)
