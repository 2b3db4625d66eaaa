select suite, size, arm, tokens, round, n_seeds, value, ci_low, ci_high, chance
from marts.icl_summary
where tokens > 0
order by arm, tokens
