select
    suite, point, arm_a || ' - ' || arm_b as arms, g.size, tokens_a, tokens_b, value_a as value,
    diff, ci_low, ci_high, p_value, variance_borrowed_for
from marts.icl_gaps as g
join report.icl_point_names as p on (g.arm_a, g.size, g.tokens_a) = (p.arm, p.size, p.tokens)
-- The mart has both orders. This keeps the one whose first arm is ahead over all.
where task is null
window pair as (partition by arm_a, arm_b, suite)
qualify (round(avg(diff) over pair, 9), arm_a) > (0, arm_b)
order by arms, n_params, g.size
