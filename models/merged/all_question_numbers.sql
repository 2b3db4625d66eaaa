with

parts as materialized ({{ count_set_parts() }}),

measured as (
    select * from parts
    where part_id in (
        select c.part_id from {{ ref('all_sample_counts') }} as c where coalesce(c.mean_tokens, c.cap_rate) is not null
    )
    qualify count(*) over (partition by evaluation_id) = n_parts
),

lengths as (
    select
        measured.config,
        measured.evaluation_id,
        counts.question,
        unnest(['mean_tokens', 'cap_rate']) as metric,
        unnest([
            {%- for name in ['mean_tokens', 'cap_rate'] %}
            case when count(counts.{{ name }}) = count(*) then {{ weighted_mean('counts.' ~ name, 'counts.n') }} end
            {{- ',' if loop.first }}
            {%- endfor %}
        ]) as x
    from {{ ref('all_sample_counts') }} as counts
    inner join measured on counts.part_id = measured.part_id
    {{ without_replaced_questions('counts') }}
    where counts.n > 0
    group by measured.config, measured.evaluation_id, counts.question
),

-- Larger values stand for infinity, and would overflow in a test.
means as materialized (
    select parts.config, parts.evaluation_id, parts.count_set_id, parts.grader, n.name, n.question, avg(n.value) as x
    from {{ ref('stg_sample_numbers') }} as n
    inner join parts on n.part_id = parts.part_id
    {{ without_replaced_questions('n') }}
    where abs(n.value) < 1e50
    group by all
),

scored as (
    select count_set_id, question from {{ ref('all_counts') }}
    where count_set_id in (select means.count_set_id from means)
),

metrics as (select *, {{ number_metric('name', 'grader') }} as metric from (select distinct name, grader from means))

select config, evaluation_id, metric, question, x from lengths where x is not null

union all

select means.config, means.evaluation_id, metrics.metric, means.question, means.x
from means
inner join metrics on {{ same('means', 'metrics', ['name', 'grader']) }}
semi join scored on means.count_set_id = scored.count_set_id and means.question = scored.question
