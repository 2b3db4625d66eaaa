with

outcomes as materialized (
    select
        evaluation_id,
        n,
        correct,
        sum(n_questions) as weight,
        n < 4 * count(*) over (partition by evaluation_id, n) + 8 as is_dense
    from {{ ref('int_histogram') }}
    where evaluation_id in (select p.evaluation_id from {{ ref('int_published') }} as p where p.count_set_id is not null)
    group by evaluation_id, n, correct
),

grid as (
    select evaluation_id, n, unnest(range(n + 1)) as correct
    from (select distinct evaluation_id, n from outcomes where is_dense)
),

ranges as (
    select grid.evaluation_id, grid.n, 0 as least_correct, list(coalesce(outcomes.weight, 0) order by grid.correct) as weights
    from grid
    left join outcomes on {{ same('grid', 'outcomes', ['evaluation_id', 'n', 'correct']) }}
    group by grid.evaluation_id, grid.n

    union all

    select evaluation_id, n, correct, [weight] from outcomes where not is_dense
)

select
    published.config,
    ranges.evaluation_id,
    ranges.n,
    ranges.least_correct,
    cast(len(ranges.weights) as integer) as n_outcomes,
    cast(ranges.weights as integer[]) as weights
from ranges
inner join {{ ref('int_published') }} as published on ranges.evaluation_id = published.evaluation_id
order by published.rowid
