select
    coalesce(point, tokens || ' tokens') as point, against, arm, size, tokens,
    count(*) as n_cells, avg(acc) as value, avg(gain) as gain
from (
    select *, 'mean seed' as against, gain_over_mean as gain from marts.icl_ensembles
    union all
    select *, 'best seed', gain_over_best from marts.icl_ensembles
)
left join points using (arm, size, tokens)
where gain is not null
group by all
order by arm, size
