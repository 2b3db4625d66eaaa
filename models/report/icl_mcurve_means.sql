select arm, size, tokens, suite, task, m, {{ seed_moments('value') }}
from {{ ref('icl_mcurves') }}
group by arm, size, tokens, suite, task, m
