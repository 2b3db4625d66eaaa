with

versions as materialized (
    select
        version_id,
        evaluation_id,
        source_file,
        is_complete,
        recorded_at,
        shard,
        is_logged,
        has_ids,
        case
            when is_pooled and draw_key like 'figure:%' is not true then 'rerun:' || fingerprint
            else {{ own_draw_key('evaluation_id') }}
        end as draw,
        hash(evaluation_id, draw) as draw_id
    from ({{ sound_versions() }})
    where is_shared
),

all_cells as not materialized (
    select versions.draw_id, c.*
    from {{ ref('int_rival_cells') }} as c
    inner join versions on c.version_id = versions.version_id
),

contested as materialized (
    select draw_id, min(question) as question
    from all_cells
    group by draw_id, cell
    having count(*) > 1
),

-- Shards share few questions or none. One cell stands for all the rest of each, so that a long run's stay cheap.
weighed as (
    select version_id, question, cell, outcome, 1 as weight
    from all_cells
    semi join contested using (draw_id, question)

    union all

    select version_id, null, hash(version_id, 'the rest'), 0, count(*)
    from all_cells
    anti join contested using (draw_id, question)
    group by version_id
),

given_cells as materialized (
    select versions.*, weighed.* exclude (version_id)
    from weighed
    inner join versions on weighed.version_id = versions.version_id
),

relogged as materialized ({{ relogged_versions('given_cells') }}),

cells as materialized (
    select given_cells.* from given_cells
    anti join (select version_id, unnest(questions) as question from relogged) as replaced
        on given_cells.version_id = replaced.version_id and given_cells.question is not distinct from replaced.question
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
        cells.version_id,
        min(newest.latest.path) as outdated_by
    from cells
    left join newest on cells.draw_id = newest.draw_id and cells.cell = newest.cell
    group by cells.version_id
    having
        bool_and(coalesce(cells.recorded_at < newest.recorded_at, false))
        and count(distinct newest.latest.path) > 1
        and bool_or(cells.outcome != newest.latest.outcome)
        and bool_and(cells.shard is null or newest.latest.shard is null)
),

sizes as (
    select version_id, row_number() over (order by is_complete desc, sum(weight) desc, source_file, version_id) as place
    from cells
    where version_id not in (select outdated.version_id from outdated)
    group by version_id, is_complete, source_file
),

-- A cell belongs to the largest version that has it.
owned as (
    select
        cells.version_id,
        cells.outcome,
        cells.weight,
        first_value(cells.version_id) over by_size as owner_id,
        first_value(cells.outcome) over by_size as owner_outcome
    from cells
    inner join sizes on cells.version_id = sizes.version_id
    window by_size as (partition by cells.draw_id, cells.cell order by sizes.place)
),

-- Samplers pad their shards with a few of each other's questions, so a version that owns most of its cells is a shard.
shares as (
    select version_id, owner_id, sum(weight) as n_cells, bool_and(outcome = owner_outcome) as agrees
    from owned
    group by version_id, owner_id
),

leaders as materialized (
    select
        shares.version_id,
        case
            when 2 * sum(shares.n_cells) filter (where shares.owner_id = shares.version_id) > sum(shares.n_cells)
                then shares.version_id
            else arg_max(shares.owner_id, (shares.owner_id != shares.version_id, shares.n_cells, -sizes.place))
        end as leader_id,
        bool_and(shares.agrees and shares.owner_id != shares.version_id) as is_copied
    from shares
    inner join sizes on shares.owner_id = sizes.version_id
    group by shares.version_id
)

select
    versions.version_id,
    concat(
        versions.draw,
        case
            when min(above.leader_id) over draws != max(above.leader_id) over draws then 'shard:' || above.leader_id
        end
    ) as draw_key,
    coalesce(leaders.is_copied, relogged.agrees, false) as is_copied,
    coalesce(outdated.outdated_by, case when relogged.is_whole then relogged.later_path end) as outdated_by,
    case when not relogged.is_whole then relogged.questions end as replaced_questions,
    case when not relogged.is_whole and not relogged.agrees then relogged.later_path end as amended_by
from versions
left join leaders on versions.version_id = leaders.version_id
left join leaders as above on leaders.leader_id = above.version_id
left join outdated on versions.version_id = outdated.version_id
left join relogged on versions.version_id = relogged.version_id
window draws as (partition by versions.draw_id)
