with

prompts as materialized (
    select
        concat(load_id, ':', trait) as subject_id,
        load_id,
        run,
        step,
        benchmark,
        trait,
        prompt,
        round(avg(value), 9) as value
    from {{ ref('stg_trait_values') }}
    group by load_id, run, step, benchmark, trait, prompt
),

contradicted as ({{ contradictions('prompts', ['run', 'step', 'benchmark', 'trait', 'prompt'], 'value') }})

select
    prompts.subject_id,
    {{ place_of('prompts.subject_id') }},
    count(prompts.value) as n_values,
    contradicted.* exclude (subject_id)
from prompts
left join contradicted on prompts.subject_id = contradicted.subject_id
group by all
