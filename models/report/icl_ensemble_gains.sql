{% for seed in ['mean', 'best'] %}
select
    arm, size, tokens, '{{ seed }} seed' as against,
    count(*) as n_cells, avg(acc) as value, avg(gain_over_{{ seed }}) as gain
from {{ ref('icl_ensembles') }}
where gain_over_{{ seed }} is not null
group by arm, size, tokens
{{ 'union all' if not loop.last }}
{%- endfor %}
