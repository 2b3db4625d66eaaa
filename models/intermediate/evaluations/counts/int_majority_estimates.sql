with

answered as (
    select * from ({{ count_set_parts() }})
    where
        max_samples <= {{ var('max_majority_samples') }}
        and is_bounded
        and part_id in (select s.part_id from {{ ref('stg_samples') }} as s where s.answer != '')
    qualify count(*) over (partition by evaluation_id) = n_parts
),

answers as (
    select
        answered.evaluation_id,
        samples.question,
        samples.answer != '' as is_vote,
        count(*) as size,
        count(*) filter (where samples.score = 1) as correct
    from {{ ref('stg_samples') }} as samples
    inner join answered on samples.part_id = answered.part_id
    {{ without_replaced_questions('samples') }}
    where samples.score is not null
    group by answered.evaluation_id, samples.question, samples.answer
),

-- Which answer is which does not matter, so many questions share one ballot.
ballots as materialized (
    select
        answers.evaluation_id,
        lists.ks,
        sum(answers.size)::bigint as n,
        list_sort(coalesce(list([answers.size, answers.correct]) filter (where answers.is_vote), [])) as votes
    from answers
    inner join (select distinct evaluation_id, ks from answered) as lists on answers.evaluation_id = lists.evaluation_id
    group by answers.evaluation_id, answers.question, lists.ks
),

chances as materialized (
    select
        *,
        udf_majority_at(list_transform(votes, lambda v: v[1]), list_transform(votes, lambda v: v[2]), n, ks) as xs
    from (select distinct votes, n, ks from ballots)
),

questions as (
    select
        ballots.evaluation_id,
        unnest(chances.ks) as k,
        unnest(chances.xs) as x
    from ballots
    inner join chances on ballots.votes = chances.votes and ballots.n = chances.n and ballots.ks = chances.ks
)

select
    evaluation_id,
    'maj@k' as metric,
    k,
    avg(x) as value,
    var_pop(x) as variance,
    count(*)::integer as n_questions,
    true as is_rate
from questions
group by evaluation_id, k
