-- One row per pooled tally and question.
with

tallies as ({{ pending('int_tallies', 'tally_id') }}),

draws as (
    select
        tally_id,
        unnest(part_ids) as part_id
    from tallies
    where tally_id < 0
)

select
    draws.tally_id,
    counts.question,
    min(counts.position) as position,
    min(counts.question_hash) as question_hash,
    cast(sum(counts.n) as integer) as n,
    cast(sum(counts.correct) as integer) as correct,
    case
        when count(counts.partial_score) > 0 then {{ weighted_mean(question_score('counts'), 'counts.n') }}
    end as partial_score,
    bool_and(counts.is_bounded) as is_bounded
from {{ ref('stg_question_counts') }} as counts
inner join draws on counts.part_id = draws.part_id
group by draws.tally_id, counts.question
