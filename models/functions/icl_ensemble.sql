with

chosen as materialized (
    select results.*
    from {{ ref('int_ensemble_results') }} as results
    where
        results.standing = 'good'
        and list_contains(cast(seeds as varchar[]), results.seed)
        and (arm is null or results.arm = arm)
        and (size is null or results.size = size)
        and (tokens is null or abs(results.tokens - tokens) <= 5e5)
    qualify count(*) over (partition by results.ensemble_id) = list_unique(seeds)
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
