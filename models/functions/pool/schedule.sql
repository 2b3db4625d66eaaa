with

labelled as (select distinct p.run from {{ ref('pool_prompts') }} as p where p.n is not null),

asked as (
    select
        case
            when not coalesce(steps >= 1 and prompts_per_step >= 1, false)
                then error('steps and prompts_per_step must be at least 1')
            when count(*) filter (where labelled.run = coalesce(labeller, labelled.run)) = 1
                then coalesce(labeller, min(labelled.run))
            else error(concat(
                'Name the run whose pass rates to use, with labeller := one of [', string_agg(labelled.run, ', '), ']'
            ))
        end as run,
        round_even(
            coalesce(never_solved_share, {{ section_setting('pool', 'never_solved_share', 'double') }})::double
            * prompts_per_step, 0
        )::bigint as n_never
    from labelled
),

plan as materialized (select asked.*, prompts_per_step::bigint - asked.n_never as n_band from asked),

caps as (
    select cap.key as source, floor(cap.value * steps * prompts_per_step + 1e-9) as most
    from (
        select unnest(map_entries(coalesce(
            source_caps::map (varchar, double), {{ section_setting('pool', 'source_caps', 'map(varchar, double)') }}
        )), recursive := true)
    ) as cap
),

-- Taking the smallest of -ln(u) / weight is drawing by weight without replacement (Efraimidis and Spirakis).
tickets as materialized (
    select
        p.*,
        caps.most,
        -ln({{ uniform("'draw', seed, p.source, p.problem") }})
        / case when p.status = 'band' then p.weight else 1 end as ticket,
        {{ uniform("'order', seed, p.source, p.problem") }} as shuffled
    from {{ ref('pool_prompts') }} as p
    inner join plan on p.run = plan.run
    left join caps on p.source = caps.source
    where p.status in ('band', 'never_solved')
),

never_solved as materialized (
    select * from (
        select * from tickets
        where tickets.status = 'never_solved'
        qualify
            tickets.most is null
            or row_number() over (partition by tickets.source order by tickets.ticket) <= tickets.most
    ) as allowed
    qualify row_number() over (order by allowed.ticket) <= steps * (select plan.n_never from plan)
),

band as (
    select * from (
        select tickets.*
        from tickets
        left join (select never_solved.source, count(*) as n from never_solved group by never_solved.source) as used
            on tickets.source = used.source
        where tickets.status = 'band'
        qualify
            tickets.most is null
            or row_number() over (partition by tickets.source order by tickets.ticket)
            <= tickets.most - coalesce(used.n, 0)
    ) as allowed
    qualify row_number() over (order by allowed.ticket) <= steps * (select plan.n_band from plan)
),

drawn as materialized (select * from never_solved union all select * from band),

checked as materialized (
    select
        case
            when any_value(strays.source) is not null
                then error('No prompt has the capped source ' || any_value(strays.source))
            when count(drawn.problem) = steps * prompts_per_step then true
            else error(format(
                'The pool and its caps allow {} prompts of the band and {} never solved. The schedule needs {} and {}.',
                count(*) filter (where drawn.status = 'band'), count(*) filter (where drawn.status = 'never_solved'),
                steps * min(plan.n_band), steps * min(plan.n_never)
            ))
        end as is_full
    from plan
    cross join (
        select min(caps.source) as source from caps
        anti join {{ ref('pool_prompts') }} as p on caps.source = p.source
    ) as strays
    left join drawn on true
)

-- Shuffled, because the order of the draw would put the heaviest prompts and the capped sources first.
select
    (1 + (row_number() over (partition by drawn.status order by drawn.shuffled) - 1) % steps)::integer as step,
    drawn.source,
    drawn.problem,
    drawn.status,
    drawn.pass_rate,
    drawn.weight,
    drawn.zero_variance_chance
from checked
left join drawn on checked.is_full
where checked.is_full
order by step, drawn.shuffled
