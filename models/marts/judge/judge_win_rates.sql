with

-- Two files may hold the same verdict.
turns as (
    select run_a, run_b, judge, prompt, turn, max(value) as score, bool_or(is_order_known) as is_order_known
    from {{ ref('int_judge_turns') }}
    where {{ is_sound('subject_id', 'judge') }}
    group by run_a, run_b, judge, prompt, turn
),

prompts as (
    select
        run_a,
        run_b,
        judge,
        avg(score) as x,
        count(score) = 2 as has_both_orders,
        has_both_orders and sign(min(score) - 0.5) = sign(max(score) - 0.5) as is_agreed,
        count(*) filter (where is_order_known and score != 0.5) as n_decided,
        count(*) filter (where is_order_known and score != 0.5 and (score > 0.5) = (turn = 1)) as n_first
    from turns
    group by run_a, run_b, judge, prompt
),

estimates as (
    select
        run_a,
        run_b,
        judge,
        avg(x) as value,
        var_pop(x) as variance,
        cast(count(x) as integer) as n_questions,
        true as is_rate,
        cast(count(*) - count(x) as integer) as n_invalid,
        cast(count_if(has_both_orders) as integer) as n_both_orders,
        count_if(is_agreed) / nullif(n_both_orders, 0) as order_agreement,
        sum(n_first) / nullif(sum(n_decided), 0) as first_position_rate
    from prompts
    group by run_a, run_b, judge
),

rates as ({{ with_intervals('estimates', rates_only=true) }})

select
    run_a,
    run_b,
    judge,
    n_questions as n_prompts,
    value as win_rate,
    se,
    ci_low,
    ci_high,
    {{ limits(wilson_limit('-', 'value', 'n_questions'), wilson_limit('+', 'value', 'n_questions'), name='wilson') }},
    order_agreement,
    first_position_rate,
    n_both_orders,
    n_invalid
from rates
order by run_a, run_b, judge
