with

parts as (
    select * from ({{ count_set_parts() }})
    where part_id in (select counts.part_id from {{ ref('all_sample_counts') }} as counts)
    qualify count(*) over (partition by evaluation_id) = n_parts
),

questions as (
    select
        parts.evaluation_id,
        unnest(['mean_tokens', 'cap_rate']) as metric,
        unnest([
            {{ weighted_mean('counts.mean_tokens', 'counts.n') }},
            {{ weighted_mean('counts.cap_rate', 'counts.n') }}
        ]) as x,
        unnest([count(counts.mean_tokens), count(counts.cap_rate)]) = count(*) as is_known,
        min(parts.n_questions) as n_questions
    from {{ ref('all_sample_counts') }} as counts
    inner join parts on counts.part_id = parts.part_id
    where
        counts.n > 0
        and parts.evaluation_id in (
            select measured.evaluation_id
            from parts as measured
            inner join {{ ref('all_sample_counts') }} as c on measured.part_id = c.part_id
            where coalesce(c.mean_tokens, c.cap_rate) is not null
        )
    group by parts.evaluation_id, counts.question
)

select
    evaluation_id,
    metric,
    avg(x) as value,
    var_pop(x) as variance,
    n_questions,
    metric = 'cap_rate' as is_rate
from questions
where is_known
group by evaluation_id, metric, n_questions
having count(*) = n_questions
