-- One row per tally and metric of length, mean_tokens or cap_rate, where every question has it.
with

evaluations as ({{ pending('int_evaluations', 'estimate_id') }}),

parts as (
    select * from ({{ tally_parts('evaluations') }})
    where part_id in (select counts.part_id from {{ ref('stg_sample_counts') }} as counts)
    qualify count(*) over (partition by estimate_id) = n_parts
),

questions as (
    select
        parts.estimate_id,
        unnest(['mean_tokens', 'cap_rate']) as metric,
        unnest([
            {{ weighted_mean('counts.mean_tokens', 'counts.n') }},
            {{ weighted_mean('counts.cap_rate', 'counts.n') }}
        ]) as x,
        unnest([count(counts.mean_tokens), count(counts.cap_rate)]) = count(*) as is_known,
        min(parts.n_questions) as n_questions
    from {{ ref('stg_sample_counts') }} as counts
    inner join parts on counts.part_id = parts.part_id
    where
        counts.n > 0
        and parts.estimate_id in (
            select measured.estimate_id
            from parts as measured
            inner join {{ ref('stg_sample_counts') }} as c on measured.part_id = c.part_id
            where coalesce(c.mean_tokens, c.cap_rate) is not null
        )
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
