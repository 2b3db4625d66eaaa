select
    suite, task, size, coalesce(point, tokens || ' tokens') as point, arm, tokens, m, count(*) as n_seeds,
    round(avg(value), 5) as value, round(min(value), 5) as seed_min, round(max(value), 5) as seed_max
from marts.icl_mcurves
left join points using (arm, size, tokens)
group by all
order by arm, m
