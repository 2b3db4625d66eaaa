select suite, point, arm, size, tokens, n_seeds, value, ci_low, ci_high, chance
from marts.icl_summary
join report.icl_point_names using (arm, size, tokens)
order by arm, n_params, size
