with

-- Where most counts from 0 to n occur, one list holds them all. Elsewhere each count is a list of one.
ranges as materialized (
    select evaluation_id, n, n < 4 * count(*) + 8 as is_dense from {{ ref('int_histogram') }} group by evaluation_id, n
),

padded as (
    select evaluation_id, n, correct, n_questions from {{ ref('int_histogram') }}
    union all
    select evaluation_id, n, cast(unnest(range(n + 1)) as integer), 0 from ranges where is_dense
),

outcomes as (select evaluation_id, n, correct, cast(sum(n_questions) as integer) as weight from padded group by all),

lists as (
    select
        evaluation_id,
        n,
        min(outcomes.correct) as least_correct,
        cast(count(*) as integer) as n_outcomes,
        -- The same as an ordered `list`, in half the time.
        list_select(list(outcomes.weight), list_grade_up(list(outcomes.correct))) as weights
    from outcomes
    inner join ranges using (evaluation_id, n)
    group by evaluation_id, n, case when not ranges.is_dense then outcomes.correct end
)

select published.config, lists.*
from lists
inner join {{ ref('int_published') }} as published on lists.evaluation_id = published.evaluation_id
where published.count_set_id is not null
order by published.rowid
