{#
    A query: the rules that judge, trait and pool files broke. Their subjects are `<load_id>:<location>`, so
    this needs none of those topics' models.
#}
{% macro card_rejections() -%}
    select
        loads.path as source_file,
        nullif(regexp_replace(failures.subject_id, '^[0-9]+:', ''), '') as location,
        failures.* exclude (subject_id)
    from (
        select * from {{ source('raw', 'judge_failures') }}
        union all
        select * from {{ source('raw', 'trait_failures') }}
        union all
        select * from {{ source('raw', 'pool_failures') }}
    ) as failures
    inner join {{ source('raw', 'loads') }} as loads on split_part(failures.subject_id, ':', 1)::integer = loads.load_id
{%- endmacro %}


{# Whether a subject broke none of a topic's rules. #}
{% macro is_sound(subject, topic) -%}
    {{ subject }} not in (select broken.subject_id from {{ source('raw', topic ~ '_failures') }} as broken)
{%- endmacro %}
