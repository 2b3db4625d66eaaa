{{ config(tags=['spark']) }}

-- One row per part that has questions.
with

parts as ({{ pending('stg_parts', 'part_id') }})

select
    part_id,
    {{ profile_counts() }}
from {{ ref('stg_question_counts') }}
where part_id in (select parts.part_id from parts where parts.has_counts)
group by part_id
