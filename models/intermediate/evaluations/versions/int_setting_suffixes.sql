-- Where versions share an identity and differ in their settings, enough settings to tell them apart join the
-- name, for all of that configuration's seeds and benchmarks.
with

versions as (
    select
        version_id, identity_key, is_shared, draw_key, settings_key, fingerprint,
        concat(bare_config, origin_suffix) as base_config
    from {{ ref('int_versions') }}
    where settings_key is not null
),

settings as materialized (
    select distinct settings_key, label, value, is_optional from {{ ref('stg_part_settings') }}
    where settings_key in (select versions.settings_key from versions)
),

rivals as materialized (
    select * from (
        select
            *,
            settings_key in (select s.settings_key from settings as s where not s.is_optional) as has_settings
        from versions
        where is_shared
    )
    -- A copy of some results that leaves their settings out is no other experiment.
    qualify has_settings or not bool_or(has_settings) over (partition by identity_key, fingerprint)
),

variants as materialized (
    select * from (select distinct base_config, identity_key, settings_key from rivals)
    qualify count(*) over (partition by identity_key) > 1
),

-- Benchmarks on which the same variants meet are compared once.
meetings as materialized (
    select identity_key, hash(base_config, list_sort(list(settings_key))) as meeting
    from variants
    group by identity_key, base_config
),

met_variants as materialized (
    select distinct meetings.meeting, variants.base_config, variants.settings_key
    from variants
    inner join meetings on variants.identity_key = meetings.identity_key
),

-- A column can be constant in one shard by chance, so it counts only between results on the same questions.
differing_cells as (
    select meetings.meeting, settings.label
    from rivals
    inner join meetings on rivals.identity_key = meetings.identity_key
    inner join settings on rivals.settings_key = settings.settings_key
    left join {{ ref('int_rival_cells') }} as cells on rivals.version_id = cells.version_id
    where settings.is_optional
    group by meetings.meeting, rivals.identity_key, rivals.draw_key, cells.cell, settings.label
    having min(settings.value) != max(settings.value) and min(rivals.fingerprint) != max(rivals.fingerprint)
),

-- Plain names are tried before nested ones, and among them those with the most values.
candidates as materialized (
    select
        sized.meeting,
        settings.label,
        row_number() over (
            partition by sized.meeting
            order by
                len(string_split(settings.label, '.')), greatest(count(distinct settings.value), 2) desc, settings.label
        ) as place
    from (select *, count(*) over (partition by meeting) as n_variants from met_variants) as sized
    inner join settings on sized.settings_key = settings.settings_key
    left join (select distinct * from differing_cells) as differing
        on sized.meeting = differing.meeting and settings.label = differing.label
    group by sized.meeting, sized.n_variants, settings.label
    having
        (count(distinct settings.value) > 1 or count(*) < sized.n_variants)
        and bool_or(not settings.is_optional or differing.label is not null)
),

-- `so_far` stands for a variant's values up to this setting.
compared as materialized (
    select
        met_variants.*,
        candidates.label,
        candidates.place,
        settings.value,
        bit_xor(hash(concat(candidates.label, '=', settings.value))) over (
            partition by met_variants.meeting, met_variants.settings_key order by candidates.place
        ) as so_far
    from met_variants
    inner join candidates on met_variants.meeting = candidates.meeting
    left join settings on met_variants.settings_key = settings.settings_key and candidates.label = settings.label
),

telling as (
    select meeting, label
    from compared
    group by meeting, label, place
    qualify count(distinct so_far) > lag(count(distinct so_far), 1, 1) over (partition by meeting order by place)
),

-- Each benchmark has a definition of its own, so a setting of the task is named only for the values that met.
named as (
    select distinct
        compared.base_config,
        compared.label,
        case when compared.label like 'task.%' then compared.value end as value
    from compared
    inner join telling on compared.meeting = telling.meeting and compared.label = telling.label
    where compared.value is not null
)

select
    used.base_config,
    used.settings_key,
    '@' || string_agg(
        settings.label || '=' || case
            -- A count in the pattern would take longer to compile than the rest of the model takes to run.
            when length(settings.value) <= 40 and regexp_full_match(settings.value, '[\pL\pN_.+/:-]+')
                then settings.value
            else '#' || left(md5(settings.value), 8)
        end,
        ',' order by len(string_split(settings.label, '.')), settings.label
    ) as suffix
from (select distinct base_config, settings_key from versions) as used
inner join named on used.base_config = named.base_config
inner join settings on used.settings_key = settings.settings_key and named.label = settings.label
where coalesce(named.value = settings.value, true)
group by used.base_config, used.settings_key
