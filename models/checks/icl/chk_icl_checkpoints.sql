with

result_files as (
    select
        base_path,
        max(checkpoint_id) as checkpoint_id
    from {{ ref('stg_icl_checkpoints') }}
    where kind = 'json'
    group by base_path
),

-- An .npz file is of the checkpoint that the result file beside it names.
stated as (
    select
        named.* exclude (checkpoint_id, load_id, kind, location),
        own.checkpoint_id,
        own.load_id,
        own.kind,
        own.location
    from {{ ref('stg_icl_checkpoints') }} as own
    left join result_files as beside on own.kind = 'npz' and own.base_path = beside.base_path
    inner join {{ ref('stg_icl_checkpoints') }} as named
        on coalesce(beside.checkpoint_id, own.checkpoint_id) = named.checkpoint_id
),

counted as (
    select
        stated.*,
        arms.tokens_per_round,
        arms.tokens_per_round * (cast(stated.round as hugeint) + 1) as tokens_of_round,
        coalesce(stated.tokens, try_cast(tokens_of_round as bigint)) as own_tokens,
        coalesce(stated.is_exact, true) as is_counted,
        cast(round(own_tokens / 1e6) as bigint) as millions
    from stated
    left join {{ ref('icl_arms') }} as arms
        on stated.arm = arms.arm and stated.size = coalesce(arms.size, stated.size)
    qualify row_number() over (partition by stated.checkpoint_id order by arms.size nulls last) = 1
),

-- Tables print billions to three decimals, so counts meet at the nearest million, and an exact one names it.
-- Two exact counts that are far apart for their size stay two checkpoints.
placed as (
    select
        *,
        min(own_tokens) filter (where is_counted) over (partition by arm, size, millions) as exact_tokens,
        case
            when is_counted and not {{ tokens_match('own_tokens', 'exact_tokens') }} then own_tokens
            when millions = 0 then own_tokens
            else coalesce(exact_tokens, millions * 1000000)
        end as shared_tokens,
        cast(round(shared_tokens / tokens_per_round) as bigint) as n_rounds
    from counted
)

select
    placed.checkpoint_id as subject_id,
    {{ icl_run('placed') }},
    placed.checkpoint_id,
    placed.load_id,
    placed.kind,
    loads.path as source_file,
    placed.location,
    placed.base_path,
    placed.arm,
    placed.size,
    placed.shared_tokens as tokens,
    case
        when placed.n_rounds > 0 and abs(placed.n_rounds * placed.tokens_per_round - placed.shared_tokens) <= 500000
            then placed.n_rounds - 1
    end as round,
    placed.seeds,
    placed.created_at,
    nullif(concat_ws(
        ' and no ',
        if(placed.arm is null, 'arm', null),
        if(placed.size is null, 'size', null),
        if(placed.own_tokens is null, 'tokens', null)
    ), '') as unknown_fields,
    placed.round as stated_round,
    placed.tokens as stated_tokens,
    placed.tokens_of_round,
    cast(abs(placed.tokens - placed.tokens_of_round) as double) as round_error,
    concat_ws(
        ', ', placed.path_arm, placed.path_size, 'round ' || placed.path_round, placed.path_tokens || ' tokens'
    ) as in_path,
    -- The folder above the size may be no arm at all, so it counts only if it is some arm's name.
    coalesce(
        (placed.path_arm = placed.arm or placed.path_arm not in (select arms.arm from {{ ref('icl_arms') }} as arms))
        and placed.path_size = placed.size
        and placed.path_round = coalesce(placed.round, placed.n_rounds - 1)
        and (
            {{ tokens_match('placed.path_tokens', 'placed.own_tokens') }}
            or abs(placed.path_tokens - placed.own_tokens) <= 1000000
        ),
        true
    ) as path_agrees
from placed
inner join {{ ref('stg_loads') }} as loads on placed.load_id = loads.load_id
