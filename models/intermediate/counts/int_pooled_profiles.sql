{{ config(tags=['spark']) }}

-- One row per pooled tally. Its hashes meet those of int_part_profiles, so the same engine makes both.
with

tallies as ({{ pending('int_tallies', 'tally_id') }})

select
    tally_id,
    {{ profile_counts() }}
from {{ ref('int_pooled_counts') }}
where tally_id in (select tallies.tally_id from tallies)
group by tally_id
