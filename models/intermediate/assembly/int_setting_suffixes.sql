-- One row per configuration and set of settings that gives its name a suffix, such as `@reasoning_effort=high`.
--
-- Where attempts share an identity and differ in their settings, enough settings to tell them apart join the
-- name, for all of that configuration's seeds and benchmarks.
with

attempts as (
    select
        attempt_id, identity_key, is_shared, slot, settings_key, fingerprint,
        concat(bare_config, origin_suffix) as family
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

-- Benchmarks on which the same variants meet are compared once.
contests as materialized (
    select identity_key, hash(family, list_sort(list(settings_key))) as contest
    from variants
    group by identity_key, family
),

entrants as materialized (
    select distinct contests.contest, variants.family, variants.settings_key
    from variants
    inner join contests on variants.identity_key = contests.identity_key
),

-- A column can be constant in one shard by chance, so it counts only between results on the same questions.
differing_cells as (
    select contests.contest, settings.label
    from rivals
    inner join contests on rivals.identity_key = contests.identity_key
    inner join settings on rivals.settings_key = settings.settings_key
    left join {{ ref('int_rival_cells') }} as cells on rivals.attempt_id = cells.attempt_id
    where settings.is_optional
    group by contests.contest, rivals.identity_key, rivals.slot, cells.cell, settings.label
    having min(settings.value) != max(settings.value) and min(rivals.fingerprint) != max(rivals.fingerprint)
),

-- Plain names are tried before nested ones, and among them those with the most values.
candidates as materialized (
    select
        sized.contest,
        settings.label,
        row_number() over (
            partition by sized.contest
            order by
                len(string_split(settings.label, '.')), greatest(count(distinct settings.value), 2) desc, settings.label
        ) as place
    from (select *, count(*) over (partition by contest) as n_entrants from entrants) as sized
    inner join settings on sized.settings_key = settings.settings_key
    left join (select distinct * from differing_cells) as differing
        on sized.contest = differing.contest and settings.label = differing.label
    group by sized.contest, sized.n_entrants, settings.label
    having
        (count(distinct settings.value) > 1 or count(*) < sized.n_entrants)
        and bool_or(not settings.is_optional or differing.label is not null)
),

-- `so_far` stands for a variant's values up to this setting.
compared as materialized (
    select
        entrants.*,
        candidates.label,
        candidates.place,
        settings.value,
        bit_xor(hash(concat(candidates.label, '=', settings.value))) over (
            partition by entrants.contest, entrants.settings_key order by candidates.place
        ) as so_far
    from entrants
    inner join candidates on entrants.contest = candidates.contest
    left join settings on entrants.settings_key = settings.settings_key and candidates.label = settings.label
),

telling as (
    select contest, label
    from compared
    group by contest, label, place
    qualify count(distinct so_far) > lag(count(distinct so_far), 1, 1) over (partition by contest order by place)
),

-- Each benchmark has a definition of its own, so a setting of the task is named only for the values that met.
named as (
    select distinct
        compared.family,
        compared.label,
        case when compared.label like 'task.%' then compared.value end as value
    from compared
    inner join telling on compared.contest = telling.contest and compared.label = telling.label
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
