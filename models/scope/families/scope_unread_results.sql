{#- A path less its seeds and steps, which the files of one configuration have in common. #}
{%- set mask = "'(?i)(seed|step|checkpoint|ckpt|iter)[-_=]?[0-9]+|20[0-9][0-9]-[0-9T.:_-]{5,}', '\\1', 'g'" -%}

-- Where the names are inside the files, an unreadable file's path names no known configuration. It is then put with
-- those that have a file at the same place but for the seed or the step: under the same name, or else in that folder.
with

unread as (select * from {{ ref('stg_unread_results') }}),

known as materialized (
    select distinct
        coalesce(names.config, parts.config) as bare_config,
        coalesce(names.run, parts.run) as bare_run,
        loads.path as source_file
    from {{ ref('scope_all_parts') }} as parts
    inner join {{ ref('stg_loads') }} as loads on parts.load_id = loads.load_id
    left join {{ ref('scope_run_names') }} as names on parts.seeded_run = names.seeded_run
    where parts.part_id = coalesce(parts.counts_part_id, parts.naming_part_id) and exists (select 1 from unread)
),

strangers as (
    select
        *,
        regexp_replace(path, {{ mask }}) as masked,
        case when benchmark is null then masked else parse_dirpath(masked) end || '/' as masked_folder,
        regexp_extract(path, '(?i).*[-_/. ]seed[-_=]?([0-9]+)', 1) as path_seed
    from unread
    where config not in (select known.bare_config from known where known.bare_config is not null)
),

siblings as (
    select distinct
        strangers.path,
        regexp_replace(known.bare_run, '(?i)(seed[-_=]?)[0-9]+', '\1' || strangers.path_seed) as run,
        known.bare_config as config,
        case
            when regexp_matches(known.bare_run || known.source_file, '(?i)seed') then nullif(strangers.path_seed, '')
        end as seed,
        strangers.step,
        strangers.shard
    from strangers
    inner join (select *, regexp_replace(source_file, {{ mask }}) as masked from known) as known
        on starts_with(known.masked, strangers.masked_folder)
    where known.masked = strangers.masked or not starts_with(strangers.path || '/', strangers.masked_folder)
    qualify
        (known.masked = strangers.masked) = bool_or(known.masked = strangers.masked) over (partition by strangers.path)
),

subjects as (
    select *, run as bare_run, run as given_run, config as bare_config
    from (
        select * exclude (seeded_run) from unread
        union all by name
        select * replace (seeded_run as run) from unread
        union all by name
        select * from siblings
    )
),

exclusions as ({{ selectors('exclude', ', reason varchar') }})

select distinct path, config, seed, step, benchmark, shard
from subjects
where path not in (select s.path from subjects as s inner join exclusions on {{ selects('exclusions', 's') }})
