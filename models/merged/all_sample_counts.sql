select
    parts.version_config as config,
    samples.part_id,
    samples.question,
    min(position) as position,
    min(question_hash) as question_hash,
    cast(count(score) as integer) as n,
    cast(count(*) filter (where score = 1) as integer) as correct,
    case when bool_or(score not in (0, 1)) then avg(score) end as partial_score,
    bool_and(score between 0 and 1) as is_bounded,
    count(*) - count(score) as n_unscored,
    count(sample_index) - count(distinct sample_index) as n_repeated_samples,
    min(question_hash) != max(question_hash) as has_two_texts,
    avg(n_tokens) as mean_tokens,
    avg(cast(is_truncated as integer)) as cap_rate
from {{ ref('stg_samples') }} as samples
inner join {{ ref('scope_parts') }} as parts on samples.part_id = parts.part_id and parts.has_counts
group by parts.version_config, samples.part_id, samples.question
order by samples.part_id
