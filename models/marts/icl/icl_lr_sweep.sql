with

last_two as (
    select * from {{ ref('int_icl_losses') }}
    where starts_with(arm, 'lrsweep') and lr is not null
    qualify row_number() over (partition by arm, size, seed order by tokens desc) <= 2
),

tried as (
    select
        size,
        lr,
        cast(count(distinct seed) as integer) as n_seeds,
        max(tokens) as tokens,
        if(count(val_bpb) = count(*), avg(val_bpb), null) as val_bpb
    from last_two
    group by size, lr
),

chosen as (
    select
        size,
        min(lr) as lr
    from {{ ref('stg_icl_chosen_rates') }}
    group by size
    having min(lr) = max(lr)
)

select
    size,
    lr,
    n_seeds,
    tokens,
    val_bpb,
    min_by(lr, (val_bpb, lr)) filter (where val_bpb is not null) over (partition by size) as best_lr,
    max(chosen.lr) over (partition by size) as chosen_lr,
    lr = best_lr as is_best,
    lr = chosen_lr as is_chosen
from tried
full join chosen using (size, lr)
order by size, lr
