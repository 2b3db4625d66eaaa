with

-- Replies to one prompt are not independent, so they are averaged first.
prompts as (
    select run, step, benchmark, trait, avg(value) as x, bool_and(value between 0 and 1) as is_rate
    from {{ ref('stg_trait_values') }}
    where value is not null and {{ is_sound("concat(load_id, ':', trait)", 'traits') }}
    group by run, step, benchmark, trait, prompt
),

estimates as (
    select
        run,
        step,
        benchmark,
        trait,
        avg(x) as value,
        var_pop(x) as variance,
        cast(count(*) as integer) as n_questions,
        bool_and(is_rate) as is_rate
    from prompts
    group by run, step, benchmark, trait
),

scores as ({{ with_intervals('estimates') }})

select run, step, benchmark, trait, is_rate, value, se, ci_low, ci_high, n_questions as n_prompts
from scores
order by benchmark, trait, run, step
