select arm, size, tokens, suite, task, m, seed, value, chance, n_trials, basis
from {{ ref('int_icl_points') }}
where kind = 'tasks' and value is not null
order by arm, size, tokens, suite, task, m, seed
