with

losses as (
    select
        losses.* replace (
            coalesce(checkpoints.arm, losses.arm) as arm,
            -- A run that diverged logs NaN.
            if(isfinite(losses.val_bpb) and losses.val_bpb >= 0, losses.val_bpb, null) as val_bpb
        ),
        loads.path,
        loads.folder,
        -- The tables print billions to four decimals.
        round(losses.tokens / 1e5) as printed_tokens
    from {{ ref('stg_icl_losses') }} as losses
    inner join {{ ref('stg_loads') }} as loads on losses.load_id = loads.load_id
    left join {{ ref('chk_icl_checkpoints') }} as checkpoints on losses.checkpoint_id = checkpoints.checkpoint_id
    anti join {{ ref('gx_icl_checkpoints') }} as failed on checkpoints.subject_id = failed.subject_id
),

-- A resumed run repeats steps, and the later pass is the one that led to its checkpoints.
latest as (
    select * from losses
    qualify
        row_number() over (
            partition by is_logged, arm, size, seed, tokens order by unix_time desc nulls last, path, line desc
        ) = 1
),

logged as (
    select * from latest where is_logged
),

reported as (
    select * from latest where not is_logged
),

rates as (
    select
        loads.folder,
        min(trainings.lr) as lr
    from {{ ref('stg_icl_trainings') }} as trainings
    inner join {{ ref('stg_loads') }} as loads on trainings.load_id = loads.load_id
    group by loads.folder
)

select
    coalesce(logged.arm, reported.arm) as arm,
    coalesce(logged.size, reported.size) as size,
    coalesce(logged.seed, reported.seed) as seed,
    coalesce(logged.tokens, reported.tokens) as tokens,
    logged.step,
    if(logged.is_logged, logged.val_bpb, reported.val_bpb) as val_bpb,
    coalesce(rates.lr, try_cast(regexp_extract(coalesce(logged.arm, reported.arm), '^lrsweep-(.+)', 1) as double))
        as lr,
    if(logged.is_logged, 'computed', 'reported') as basis,
    coalesce(logged.path, reported.path) as source_file,
    reported.val_bpb as reported,
    reported.path as reported_file,
    'row ' || reported.line as reported_at,
    {{ agrees('reported.val_bpb', 'logged.val_bpb', '0.5e-4') }} as agrees
from logged
full join reported on {{ same('logged', 'reported', ['arm', 'size', 'seed', 'printed_tokens']) }}
left join rates on logged.folder = rates.folder
qualify
    row_number() over (
        partition by logged.load_id, logged.line, if(logged.is_logged, null, (reported.load_id, reported.line))
        order by agrees
    ) = 1
