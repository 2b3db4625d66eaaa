select coalesce(point, tokens || ' tokens') as point, against, arm, size, tokens, n_cells, value, gain
from report.icl_ensemble_gains
left join report.icl_point_names using (arm, size, tokens)
order by arm, size
