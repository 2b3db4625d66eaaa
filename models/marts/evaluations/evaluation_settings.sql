{{ config(materialized='view') }}

with

recorded as (
    select distinct evaluation_id, settings_key
    from (select evaluation_id, unnest(current_versions, recursive := true) from {{ ref('all_evaluations') }})
    where settings_key is not null
),

settings as (select distinct settings_key, label, value from {{ ref('stg_part_settings') }})

-- Of an evaluation in several files, those on which all of them agree.
select
    files.evaluation_id,
    settings.label as setting,
    settings.value
from (select *, count(*) over (partition by evaluation_id) as n_keys from recorded) as files
inner join settings on files.settings_key = settings.settings_key
group by files.evaluation_id, settings.label, settings.value, files.n_keys
having count(*) = files.n_keys
