{{ config(materialized='plain_view') }}

with

recorded as (
    select distinct attempts.evaluation_id, attempts.settings_key
    from {{ ref('int_attempts_ranked') }} as attempts
    inner join {{ ref('int_published') }} as published on attempts.evaluation_id = published.evaluation_id
    where attempts.standing = 'current' and attempts.settings_key is not null
),

settings as (select distinct settings_key, label, value from {{ source('raw', 'part_settings') }})

-- Of an evaluation in several files, those on which all of them agree.
select
    files.evaluation_id,
    settings.label as setting,
    settings.value
from (select *, count(*) over (partition by evaluation_id) as n_keys from recorded) as files
inner join settings on files.settings_key = settings.settings_key
group by files.evaluation_id, settings.label, settings.value, files.n_keys
having count(*) = files.n_keys
