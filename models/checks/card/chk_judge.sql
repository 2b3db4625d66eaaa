with

prompts as (
    select
        subject_id,
        avg(value) as score,
        max(impossible_score) as impossible_score,
        max(reported_win_rate) as reported
    from {{ ref('int_judge_turns') }}
    group by subject_id, prompt
),

contradicted as (
    {{ contradictions(ref('int_judge_turns'), ['run_a', 'run_b', 'judge', 'turn', 'prompt'], 'value') }}
)

select
    prompts.subject_id,
    {{ place_of('prompts.subject_id') }},
    count(prompts.score) as n_prompts,
    max(prompts.impossible_score) as impossible_score,
    max(prompts.reported) as reported,
    avg(prompts.score) as recomputed,
    abs(max(prompts.reported) - avg(prompts.score)) as gap,
    contradicted.* exclude (subject_id)
from prompts
left join contradicted on prompts.subject_id = contradicted.subject_id
group by all
