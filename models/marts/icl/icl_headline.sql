select arm, size, tokens, suite, seed, value, chance, basis
from {{ ref('int_icl_points') }}
where kind = 'headline' and value is not null
order by arm, size, tokens, suite, seed
