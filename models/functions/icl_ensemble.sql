with

wanted as (
    select distinct regexp_replace(unnest(cast(seeds as varchar[])), '^seed-', '') as seed
),

chosen as materialized (
    select results.*
    from {{ ref('int_ensemble_results') }} as results
    where
        results.status = 'good'
        and regexp_replace(results.seed, '^seed-', '') in (select wanted.seed from wanted)
        and (arm is null or results.arm = arm)
        and (size is null or results.size = size)
        and (tokens is null or abs(results.tokens - tokens) <= 5e5)
    qualify count(*) over (partition by results.ensemble_id) = (select count(*) from wanted)
),

scores as ({{ score_probabilities('chosen') }}),

named as (
    select
        scores.*,
        chosen.seed
    from scores
    left join chosen on scores.block_id = chosen.block_id
),

cells as (
    select distinct chosen.ensemble_id, chosen.arm, chosen.size, chosen.tokens, chosen.section, chosen.cell from chosen
)

select
    cells.arm,
    cells.size,
    cells.tokens,
    cells.section,
    cells.cell,
    {{ ensemble_figures('named') }}
from named
inner join cells on named.ensemble_id = cells.ensemble_id
group by cells.arm, cells.size, cells.tokens, cells.section, cells.cell
order by cells.arm, cells.size, cells.tokens, cells.section, cells.cell
