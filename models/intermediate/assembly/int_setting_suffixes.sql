-- One row per configuration and set of settings that gives its name a suffix, such as `@reasoning_effort=high`.
--
-- Where attempts share an identity and differ in their settings, the fewest settings that tell them apart join the
-- name, for all of that configuration's seeds and benchmarks.
with

attempts as (
    select attempt_id, identity_key, is_shared, slot, settings_key, fingerprint, concat(bare_config, origin_suffix) as family
    from {{ ref('int_attempts') }}
    where settings_key is not null
),

settings as materialized (
    select distinct settings_key, label, value, is_optional from {{ source('raw', 'part_settings') }}
),

rivals as materialized (
    select * from (
        select
            *,
            settings_key in (select s.settings_key from settings as s where not s.is_optional) as has_settings
        from attempts
        where is_shared
    )
    -- A copy of some results that leaves their settings out is no other experiment.
    qualify has_settings or not bool_or(has_settings) over (partition by identity_key, fingerprint)
),

variants as materialized (
    select * from (select distinct family, identity_key, settings_key from rivals)
    qualify count(*) over (partition by identity_key) > 1
),

candidates as (
    select variants.identity_key, settings.label
    from variants
    inner join settings on variants.settings_key = settings.settings_key
    where not settings.is_optional

    union

    -- A column can be constant in one shard by chance, so it counts only between results on the same questions.
    select rivals.identity_key, settings.label
    from rivals
    inner join settings on rivals.settings_key = settings.settings_key
    left join {{ ref('int_rival_cells') }} as cells on rivals.attempt_id = cells.attempt_id
    where settings.is_optional and rivals.identity_key in (select variants.identity_key from variants)
    group by rivals.identity_key, rivals.slot, cells.cell, settings.label
    having min(settings.value) != max(settings.value) and min(rivals.fingerprint) != max(rivals.fingerprint)
),

-- `so_far` stands for a variant's values up to this setting, with the plain names before the nested ones.
compared as materialized (
    select
        variants.*,
        candidates.label,
        settings.value,
        hash(list(settings.value) over (
            partition by variants.identity_key, variants.settings_key
            order by len(string_split(candidates.label, '.')), candidates.label
        )) as so_far
    from variants
    inner join candidates on variants.identity_key = candidates.identity_key
    left join settings on variants.settings_key = settings.settings_key and candidates.label = settings.label
),

telling as (
    select identity_key, label
    from compared
    group by identity_key, label
    qualify
        count(distinct so_far)
        > lag(count(distinct so_far), 1, 1) over (partition by identity_key order by len(string_split(label, '.')), label)
),

-- Each benchmark has a definition of its own, so a setting of the task is named only for the values that met.
named as (
    select distinct compared.family, compared.label, case when compared.label like 'task.%' then compared.value end as value
    from compared
    inner join telling on compared.identity_key = telling.identity_key and compared.label = telling.label
    where compared.value is not null
)

select
    used.family,
    used.settings_key,
    '@' || string_agg(
        settings.label || '=' || case
            when regexp_full_match(settings.value, '[\pL\pN_.+/:-]{1,40}') then settings.value
            else '#' || left(md5(settings.value), 8)
        end,
        ',' order by len(string_split(settings.label, '.')), settings.label
    ) as suffix
from (select distinct family, settings_key from attempts) as used
inner join named on used.family = named.family
inner join settings on used.settings_key = settings.settings_key and named.label = settings.label
where coalesce(named.value = settings.value, true)
group by used.family, used.settings_key
