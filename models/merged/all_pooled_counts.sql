with

draws as (
    select
        config,
        count_set_id,
        unnest(part_ids) as part_id
    from {{ ref('int_count_sets') }}
    where count_set_id < 0
)

select
    draws.config,
    draws.count_set_id,
    counts.question,
    min(counts.position) as position,
    min(counts.question_hash) as question_hash,
    cast(sum(counts.n) as integer) as n,
    cast(sum(counts.correct) as integer) as correct,
    case
        when count(counts.partial_score) > 0 then {{ weighted_mean(question_score('counts'), 'counts.n') }}
    end as partial_score,
    bool_and(counts.is_bounded) as is_bounded
from {{ ref('all_part_counts') }} as counts
inner join draws on counts.part_id = draws.part_id
{{ without_replaced_questions('counts') }}
group by draws.config, draws.count_set_id, counts.question
order by draws.count_set_id
