select
    suite, task, size, coalesce(point, tokens || ' tokens') as point, arm, tokens, m, n_seeds,
    round(mean, 5) as value, round(seed_min, 5) as seed_min, round(seed_max, 5) as seed_max
from report.icl_mcurve_means
left join report.icl_point_names using (arm, size, tokens)
order by arm, m
