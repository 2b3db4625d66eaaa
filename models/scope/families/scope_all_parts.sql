with

parts as not materialized (
    select p.*, loads.path as source_file, loads.folder
    from {{ ref('stg_parts') }} as p
    inner join {{ ref('stg_loads') }} as loads on p.load_id = loads.load_id
    where loads.is_withdrawn is not true
),

linkable as materialized (select * from parts where coalesce(link, seeks) is not null or offers is not null),

-- A part that seeks a key joins the part that offers it from the nearest folder.
matches as (
    select
        seeker.part_id,
        arg_min(offers.part_id, (
            -length(list_intersect(string_split(seeker.folder, '/'), string_split(offers.source_file, '/'))),
            offers.source_file
        )) as offering_part_id
    from linkable as seeker
    inner join (select part_id, source_file, unnest(offers) as offer from linkable) as offers
        on seeker.seeks = offers.offer
    group by seeker.part_id
),

linked as (
    select
        linkable.*,
        case
            when linkable.link is null then coalesce(matches.offering_part_id, linkable.part_id)
            else min(linkable.part_id) over (partition by linkable.link)
        end as version_id
    from linkable
    left join matches on linkable.part_id = matches.part_id
),

versions as (
    select
        version_id,
        unnest(list(part_id)) as part_id,
        arg_min(part_id, (is_identity_guessed, has_counts, source_file, part_id)) as naming_part_id,
        arg_min(part_id, (not has_ids, source_file, part_id)) filter (where has_counts) as counts_part_id
    from linked
    group by version_id
)

select
    own.part_id,
    own.load_id,
    coalesce(versions.version_id, own.part_id) as version_id,
    named.part_id as naming_part_id,
    case when versions.part_id is not null then versions.counts_part_id when own.has_counts then own.part_id end
        as counts_part_id,
    named.run,
    named.seeded_run,
    named.config,
    named.seed,
    named.benchmark,
    named.start_run
from parts as own
left join versions on own.part_id = versions.part_id
inner join {{ ref('stg_parts') }} as named on coalesce(versions.naming_part_id, own.part_id) = named.part_id
