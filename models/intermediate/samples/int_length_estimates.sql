-- One row per tally and metric of length, mean_tokens or cap_rate, where every question has it.
with

evaluations as ({{ pending('int_evaluations', 'estimate_id') }}),

parts as ({{ tally_parts('evaluations') }}),

questions as (
    select
        parts.estimate_id,
        unnest(['mean_tokens', 'cap_rate']) as metric,
        unnest([
            {{ weighted_mean('counts.mean_tokens', 'counts.n') }},
            {{ weighted_mean('counts.cap_rate', 'counts.n') }}
        ]) as x,
        unnest([count(counts.mean_tokens), count(counts.cap_rate)]) = min(parts.n_parts) as is_known,
        min(parts.n_questions) as n_questions
    from {{ ref('stg_sample_counts') }} as counts
    inner join parts on counts.part_id = parts.part_id
    where counts.n > 0 and coalesce(counts.mean_tokens, counts.cap_rate) is not null
    group by parts.estimate_id, counts.question
)

select
    estimate_id,
    metric,
    avg(x) as value,
    var_pop(x) as variance,
    n_questions,
    metric = 'cap_rate' as is_rate
from questions
where is_known
group by estimate_id, metric, n_questions
having count(*) = n_questions
