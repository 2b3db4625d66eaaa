{# A query: the versions, with their full names, that are not excluded and whose row of their file broke no rule. #}
{% macro sound_versions() -%}
    select * from {{ ref('int_versions_named') }}
    where
        exclusion_reason is null
        and record_id not in (
            select broken.record_id
            from {{ ref('gx_versions') }} as failures
            inner join {{ ref('int_versions') }} as broken on failures.subject_id = broken.version_id
        )
{%- endmacro %}
