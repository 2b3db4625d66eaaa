-- depends_on: {{ ref('pass_at_k') }} {{ ref('g_pass_at_k') }}
with

outcomes as (
    select distinct histogram.n, histogram.correct, hash(evaluations.ks) as ks_id
    from {{ ref('int_histogram') }} as histogram
    inner join {{ ref('int_evaluations') }} as evaluations on histogram.evaluation_id = evaluations.evaluation_id
),

lists as (select distinct hash(ks) as ks_id, ks from {{ ref('int_evaluations') }}),

wanted as (
    select distinct outcomes.n, outcomes.correct, unnest(lists.ks) as k
    from outcomes
    inner join lists on outcomes.ks_id = lists.ks_id
)

select
    n,
    correct,
    k
    {%- for metric in question_metrics() %},
    {{ metric.udf ~ '(n, correct, k)' if metric.udf else question_metric(metric.name, 'n', 'correct', 'k') }}
        as {{ metric.column }}
    {%- endfor %}
from wanted
