{{ config(materialized='view') }}

select
    arm,
    size,
    tokens,
    section,
    cell,
    seed,
    split_part(cell, '|', 1) as task,
    -- max|64|2, stack|m=32|L=4, or assoc|extra=112|V=16, which shows its V pairs once before the extra ones.
    try_cast(coalesce(
        try_cast(regexp_extract(cell, '\|m=(\d+)', 1) as bigint),
        try_cast(split_part(cell, '|', 2) as bigint),
        try_cast(regexp_extract(cell, '\|extra=(\d{1,9})', 1) as bigint)
        + try_cast(regexp_extract(cell, '\|V=(\d{1,9})', 1) as bigint)
    ) as integer) as m,
    n_trials,
    chance,
    acc,
    acc_mean,
    p_correct,
    pred_in_input,
    acc_decoupled,
    pred_is_other_query_byte,
    acc_within_4,
    mae,
    basis,
    source_file
from {{ ref('int_icl_scores') }}
where status = 'current' and seed is not null
