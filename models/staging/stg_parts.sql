-- One row per part, with its file and the attempt that it belongs to.
with

parts as (
    select
        p.*,
        loads.path as source_file,
        loads.folder,
        coalesce(loads.home, loads.folder) as home,
        loads.shard,
        loads.n_shards
    from {{ source('raw', 'parts') }} as p
    inner join {{ source('raw', 'loads') }} as loads on p.load_id = loads.load_id
    where loads.is_withdrawn is not true
),

offers as (select part_id, source_file, unnest(parts.offers) as offer from parts),

matches as (
    select
        seeker.part_id,
        arg_min(offers.part_id, (
            -length(list_intersect(string_split(seeker.folder, '/'), string_split(offers.source_file, '/'))),
            offers.source_file
        )) as offering_part_id
    from parts as seeker
    inner join offers on seeker.seeks = offers.offer
    group by seeker.part_id
),

linked as materialized (
    select
        parts.* exclude (offers),
        case
            when parts.link is null then coalesce(matches.offering_part_id, parts.part_id)
            else min(parts.part_id) over (partition by parts.link)
        end as attempt_id
    from parts
    left join matches on parts.part_id = matches.part_id
)

select
    *,
    -- Whether the attempt takes its identity from this part.
    part_id in (
        select arg_min(l.part_id, (l.is_identity_guessed, l.has_counts, l.source_file, l.part_id))
        from linked as l
        group by l.attempt_id
    ) as is_naming
from linked
