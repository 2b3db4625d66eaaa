select arm, size, seed, tokens, step, val_bpb, lr, basis, source_file
from {{ ref('int_icl_losses') }}
order by arm, size, seed, tokens
