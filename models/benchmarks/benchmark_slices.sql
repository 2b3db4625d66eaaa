with

labels as (
    select * from {{ ref('benchmark_question_labels') }}
    where value is not null and benchmark is not null
),

-- A label with a value for nearly every question, such as the right answer, makes no useful slices.
sliceable as (
    select benchmark, label
    from labels
    group by benchmark, label
    having count(distinct value) <= {{ setting('max_slices_per_label', 'integer') }}
),

conditions as (
    select
        key as slice,
        cardinality(value) as n_conditions,
        lower(unnest(map_keys(value))) as label,
        unnest(map_values(value)) as allowed
    from ({{ setting_entries('slices', 'map(varchar, varchar[])') }})
)

select
    labels.benchmark,
    labels.label || '=' || labels.value as slice,
    labels.question
from labels
inner join sliceable on labels.benchmark = sliceable.benchmark and labels.label = sliceable.label

union

select
    labels.benchmark,
    conditions.slice,
    labels.question
from labels
inner join conditions on labels.label = conditions.label and list_contains(conditions.allowed, labels.value)
group by labels.benchmark, conditions.slice, labels.question, conditions.n_conditions
having count(*) = conditions.n_conditions
