{# A query: the placed attempts that are not excluded, and whose row of their file broke no rule. #}
{% macro sound_attempts() -%}
    select * from {{ ref('int_attempts_placed') }}
    where
        exclusion_reason is null
        and record_id not in (
            select broken.record_id
            from {{ source('raw', 'attempt_failures') }} as failures
            inner join {{ ref('int_attempts') }} as broken on cast(failures.subject_id as integer) = broken.attempt_id
        )
{%- endmacro %}
