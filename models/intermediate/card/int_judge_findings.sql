with

rates as (
    select *, concat(run_a, ' against ', run_b, ' by ' || judge) as comparison
    from {{ ref('judge_win_rates') }}
)

select
    'judge_order_disagreement' as rule,
    run_a as run,
    format(
        '{}: the judge named the same winner in both orders on only {:.0f}% of {} prompts. Such noise draws a win '
        || 'rate towards 0.5.', comparison, 100 * order_agreement, n_both_orders
    ) as message,
    'Do not read a rate near 0.5 as "no different". Try another judge or rubric.' as remedy
from rates
where order_agreement < {{ var('min_order_agreement') }}

union all

select
    'judge_one_order',
    run_a,
    format('{}: only {} of {} prompts have a verdict in both orders.', comparison, n_both_orders, n_prompts),
    'Judge every prompt both ways round, as judges favour a position.'
from rates
where n_both_orders < n_prompts / 2

union all by name

{{ gave_way(ref('chk_judge')) }}
