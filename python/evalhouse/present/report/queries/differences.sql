select
    benchmark, protocol, grader, leader, config, step, value,
    diff, diff_ci_low as ci_low, diff_ci_high as ci_high, p_value, p_holm, note,
    if(is_significant(p_holm), 'Clear', 'Could be noise') as verdict,
    min(step) over board < max(step) over board as steps_differ
from marts.leaderboard
window board as (partition by benchmark, protocol, grader)
qualify p_holm is not null and max(rank) over board > 1
order by rank, config
