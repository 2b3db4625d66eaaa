select
    judge, run_a as run, run_a || ' against ' || run_b as pair, n_prompts, win_rate as value, ci_low, ci_high,
    order_agreement, first_position_rate,
    case
        when ci_low > 0.5 or ci_high < 0.5 then 'Clear'
        when ci_low is not null then 'Could be noise'
        else 'Not tested'
    end as verdict
from marts.judge_win_rates
where win_rate is not null
order by run_a, run_b
