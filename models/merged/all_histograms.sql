with

-- Partial scores can repeat a count, so their questions are summed first, and listed apart.
outcomes as (
    select evaluation_id, n, correct, n_questions, false as has_partial_score
    from {{ ref('int_histogram') }}
    where partial_score is null
    union all
    select evaluation_id, n, correct, cast(sum(n_questions) as integer), true
    from {{ ref('int_histogram') }}
    where partial_score is not null
    group by evaluation_id, n, correct
),

-- Sorting the finished lists takes half the time of an ordered `list`.
seen as materialized (
    select
        evaluation_id,
        n,
        has_partial_score,
        list_sort(list(correct)) as counts,
        list_select(list(n_questions), list_grade_up(list(correct))) as weights,
        n < 4 * count(*) + 8 as is_dense
    from outcomes
    group by evaluation_id, n, has_partial_score
),

-- Where most counts from 0 to n occur, one list holds them all. Elsewhere each count is a list of one.
lists as (
    select
        evaluation_id,
        n,
        has_partial_score,
        0 as least_correct,
        list_resize([0], counts[1], 0) || flatten(list_transform(
            generate_series(1, len(counts)),
            lambda i: list_resize([weights[i]], coalesce(counts[i + 1], n + 1) - counts[i], 0)
        )) as weights
    from seen
    where is_dense
    union all
    select evaluation_id, n, has_partial_score, unnest(counts), [unnest(weights)] from seen where not is_dense
)

select published.config, lists.*, cast(len(lists.weights) as integer) as n_outcomes
from lists
inner join {{ ref('int_published') }} as published on lists.evaluation_id = published.evaluation_id
where published.count_set_id is not null
order by published.rowid
