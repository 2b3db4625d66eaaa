with

listed as (select unnest(comparison_list, recursive := true)),

comparisons as materialized (
    select
        listed.*,
        hash(listed.a_id, listed.b_id, listed.metric, listed.k, listed.slice) as comparison_id,
        one.has_all_seeds and other.has_all_seeds as has_all_seeds,
        coalesce(
            {{ is_pairable('one', 'listed.metric', 'listed.k') }}
            and {{ is_pairable('other', 'listed.metric', 'listed.k') }}
            and listed.metric in ({{ metric_names(['mean']) }}),
            false
        ) as is_pairable,
        case
            when not (one.has_all_seeds and other.has_all_seeds) then 'a seed is missing'
            when least(one.n_samples, other.n_samples) < listed.k
                then format('k = {} is above n = {}', listed.k, least(one.n_samples, other.n_samples))
            when not (one.has_counts and other.has_counts) then 'reported figures have no question rows'
            when not (one.has_ids and other.has_ids) then 'questions without ids can''t be paired'
            when listed.metric not in ({{ metric_names(['mean']) }}) then 'this metric has no paired test'
            when not is_pairable then 'scores that sum up several samples, or lie outside [0, 1], have only a mean'
        end as obstacle
    from listed
    inner join {{ ref('all_sides') }} as one on listed.a_id = one.side_id
    inner join {{ ref('all_sides') }} as other on listed.b_id = other.side_id
),

pairable as (select * from comparisons where comparisons.is_pairable),

sides_asked as ({{ sides_asked_of('pairable') }}),

cells as materialized ({{ side_cells('sides_asked') }}),

labelled as materialized (
    select distinct
        cells.comparison_id,
        cells.item,
        hash(labels.value) as cluster_id
    from cells
    inner join {{ ref('question_labels') }} as labels
        on cells.benchmark = labels.benchmark and cells.question = labels.question
    where labels.label = lower(cluster_label)
),

tests as ({{ paired_test('cells', 'labelled') }}),

-- What can't be paired is still set side by side, from its stored scores.
unpairable as (select * from comparisons where comparisons.has_all_seeds and not comparisons.is_pairable),

unpaired as (
    select
        asked_side.*,
        len(side.members) as n_members,
        unnest(side.members, recursive := true)
    from ({{ sides_asked_of('unpairable') }}) as asked_side
    inner join {{ ref('all_sides') }} as side on asked_side.side_id = side.side_id
),

stored as (
    select
        unpaired.comparison_id,
        unpaired.is_a,
        unpaired.run,
        unpaired.n_members,
        arg_min(scores.value, scores.metric) as value,
        arg_min(scores.n_questions, scores.metric) as n_questions
    from (
        select s.evaluation_id, null as slice, s.metric, s.k, s.value, s.n_questions from {{ ref('scores') }} as s
        union all
        select s.evaluation_id, s.slice, s.metric, s.k, s.value, s.n_questions from {{ ref('slice_scores') }} as s
    ) as scores
    inner join unpaired
        on
            scores.evaluation_id = unpaired.evaluation_id
            and scores.slice is not distinct from unpaired.slice
            and {{ is_asked_score('scores', 'unpaired') }}
    group by unpaired.comparison_id, unpaired.is_a, unpaired.run, unpaired.n_members, unpaired.evaluation_id
),

stored_runs as (
    select
        stored.comparison_id,
        stored.is_a,
        count(*) / stored.n_members as coverage,
        case
            when count(*) = 1 then min(stored.value)
            else {{ weighted_mean('stored.value', 'stored.n_questions') }}
        end as value
    from stored
    group by stored.comparison_id, stored.is_a, stored.run, stored.n_members
),

stored_sides as (
    select
        s.comparison_id,
        case
            when sum(s.coverage) filter (where s.is_a) > 1 - 1e-9 then avg(s.value) filter (where s.is_a)
        end as value_a,
        case
            when sum(s.coverage) filter (where not s.is_a) > 1 - 1e-9 then avg(s.value) filter (where not s.is_a)
        end as value_b
    from stored_runs as s
    group by s.comparison_id
),

results as materialized (
    select
        comparisons.* exclude (obstacle, has_all_seeds, is_pairable),
        tests.* exclude (comparison_id, value_a, value_b, diff, half_width, n_gained, n_lost),
        case when one.higher_is_better then tests.n_gained else tests.n_lost end as n_gained,
        case when one.higher_is_better then tests.n_lost else tests.n_gained end as n_lost,
        coalesce(tests.value_a, stored_values.value_a) as value_a,
        coalesce(tests.value_b, stored_values.value_b) as value_b,
        coalesce(tests.diff, stored_values.value_a - stored_values.value_b) as diff,
        case
            when comparisons.is_pairable then one.is_bounded and other.is_bounded
            else
                stored_values.value_a between 0 and 1 and stored_values.value_b between 0 and 1
                and comparisons.metric != 'mean_tokens'
        end as is_rate,
        {{ difference_interval('tests.diff', 'tests.half_width', 'is_rate') }},
        case
            when not comparisons.is_pairable then comparisons.obstacle
            when tests.comparison_id is null then 'no question is in the slice ' || comparisons.slice
            when tests.n_questions = 0 then 'no question has the same id and text on both sides'
            when tests.n_questions = 1 then 'one question gives no error'
            else 'the clusters give no error'
        end as obstacle
    from comparisons
    inner join {{ ref('all_sides') }} as one on comparisons.a_id = one.side_id
    inner join {{ ref('all_sides') }} as other on comparisons.b_id = other.side_id
    left join tests on comparisons.comparison_id = tests.comparison_id
    left join stored_sides as stored_values on comparisons.comparison_id = stored_values.comparison_id
)

select
    results.*,
    one.name as a,
    other.name as b,
    one.benchmark,
    one.protocol,
    other.protocol as protocol_b,
    one.grader,
    one.higher_is_better,
    one.step as step_a,
    other.step as step_b,
    one.n_seeds as n_seeds_a,
    other.n_seeds as n_seeds_b,
    case greatest(results.share_questions, results.share_samples, results.share_seeds)
        when results.share_seeds then 'seeds'
        when results.share_questions then 'questions'
        when results.share_samples then 'samples'
    end as best_buy,
    concat(
        {{ verdict('results', 'one', 'other') }},
        case
            when results.p_value is not null and results.n_clusters is null
                then ' No question has the label ' || cluster_label || ', so none is clustered.'
        end
    ) as verdict
from results
inner join {{ ref('all_sides') }} as one on results.a_id = one.side_id
inner join {{ ref('all_sides') }} as other on results.b_id = other.side_id
