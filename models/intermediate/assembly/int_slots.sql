-- One row per sound attempt whose identity is shared, with its slot. Attempts in one slot are versions of each other,
-- and slots add up. Shards get a slot each, and a file that lies within a larger one takes that one's.
with

attempts as materialized (
    select
        attempt_id,
        evaluation_id,
        source_file,
        is_complete,
        recorded_at,
        shard,
        case
            when is_pooled and slot like 'figure:%' is not true then 'rerun:' || fingerprint
            else {{ own_slot('evaluation_id') }}
        end as draw,
        hash(evaluation_id, draw) as draw_id
    from ({{ sound_attempts() }})
    where is_shared
),

cells as materialized (
    select attempts.*, c.cell, c.outcome
    from {{ ref('int_rival_cells') }} as c
    inner join attempts on c.attempt_id = attempts.attempt_id
),

newest as (
    select
        draw_id,
        cell,
        max(recorded_at) as recorded_at,
        arg_max({ 'path': source_file, 'outcome': outcome, 'shard': shard }, (recorded_at, source_file)) as latest
    from cells
    where is_complete and recorded_at is not null
    group by draw_id, cell
),

-- No single file rivals one that was run again in several.
outdated as (
    select
        cells.attempt_id,
        min(newest.latest.path) as outdated_by
    from cells
    left join newest on cells.draw_id = newest.draw_id and cells.cell = newest.cell
    group by cells.attempt_id
    having
        bool_and(coalesce(cells.recorded_at < newest.recorded_at, false))
        and count(distinct newest.latest.path) > 1
        and bool_or(cells.outcome != newest.latest.outcome)
        and bool_and(cells.shard is null or newest.latest.shard is null)
),

sizes as (
    select attempt_id, row_number() over (order by is_complete desc, count(*) desc, source_file, attempt_id) as place
    from cells
    where attempt_id not in (select outdated.attempt_id from outdated)
    group by attempt_id, is_complete, source_file
),

-- A cell belongs to the largest attempt that has it.
owned as (
    select
        cells.attempt_id,
        cells.outcome,
        first_value(cells.attempt_id) over by_size as owner_id,
        first_value(cells.outcome) over by_size as owner_outcome
    from cells
    inner join sizes on cells.attempt_id = sizes.attempt_id
    window by_size as (partition by cells.draw_id, cells.cell order by sizes.place)
),

-- Samplers pad their shards with a few of each other's questions, so an attempt leads a slot if most of it is its own.
shares as (
    select attempt_id, owner_id, count(*) as n_cells, bool_and(outcome = owner_outcome) as agrees
    from owned
    group by attempt_id, owner_id
),

leaders as materialized (
    select
        shares.attempt_id,
        case
            when 2 * sum(shares.n_cells) filter (where shares.owner_id = shares.attempt_id) > sum(shares.n_cells)
                then shares.attempt_id
            else arg_max(shares.owner_id, (shares.owner_id != shares.attempt_id, shares.n_cells, -sizes.place))
        end as leader_id,
        bool_and(shares.agrees and shares.owner_id != shares.attempt_id) as is_copied
    from shares
    inner join sizes on shares.owner_id = sizes.attempt_id
    group by shares.attempt_id
),

slotted as (
    select
        attempts.*,
        above.leader_id,
        leaders.is_copied
    from attempts
    left join leaders on attempts.attempt_id = leaders.attempt_id
    left join leaders as above on leaders.leader_id = above.attempt_id
)

select
    slotted.attempt_id,
    concat(
        slotted.draw,
        case
            when min(slotted.leader_id) over draws != max(slotted.leader_id) over draws
                then 'shard:' || slotted.leader_id
        end
    ) as slot,
    coalesce(slotted.is_copied, false) as is_copied,
    outdated.outdated_by
from slotted
left join outdated on slotted.attempt_id = outdated.attempt_id
window draws as (partition by slotted.draw_id)
