with

labels as (select * from {{ ref('question_labels') }} as known where known.label = lower(label)),

asked as (select {{ asked_metric() }}),

evaluations as materialized (
    select published.*, asked.*
    from {{ ref('all_evaluations') }} as published
    cross join asked
    where
        published.has_ids
        and published.benchmark in (select labels.benchmark from labels)
        and (asked.metric = 'mean' or (published.is_bounded and published.n_samples >= asked.k))
),

chances as materialized (
    select outcome.n, outcome.correct, {{ chance('asked.metric', 'outcome.n', 'outcome.correct', 'asked.k') }} as x
    from {{ ref('all_outcomes') }} as outcome
    cross join asked
),

-- A question without the label is a cluster of its own.
questions as (
    select
        e.evaluation_id,
        case when labels.value is null then hash(counts.question, 0) else hash(labels.value) end as cluster_id,
        case when e.metric = 'mean' then {{ question_score('counts') }} else chances.x end as x
    from {{ ref('all_counts') }} as counts
    inner join evaluations as e on counts.count_set_id = e.count_set_id
    left join chances on counts.n = chances.n and counts.correct = chances.correct
    left join labels on e.benchmark = labels.benchmark and counts.question = labels.question
),

errors as materialized ({{ clustered_error('questions', 'evaluation_id', 'x') }})

select
    e.evaluation_id,
    {{ identity('e') }},
    e.metric,
    e.k,
    errors.question_mean as value,
    errors.se_clustered as se,
    {{ interval('errors.question_mean', 't.t * nullif(errors.se_clustered, 0)', 'e.is_bounded') }},
    errors.n_questions,
    errors.n_clusters,
    errors.cluster_mean
from errors
inner join evaluations as e on errors.evaluation_id = e.evaluation_id
left join ({{ t_values('errors.n_clusters - 1', 'errors') }}) as t on errors.n_clusters - 1 = t.df
order by e.run, e.benchmark, e.protocol, e.grader, e.step
