{#
    A query: the rules that judge, trait and pool files broke. Their subjects are `<load_id>:<location>`, so
    this needs none of those topics' models.
#}
{% macro card_rejections() -%}
    select
        loads.path as source_file,
        {{ location_of('failures.subject_id') }} as location,
        failures.* exclude (subject_id)
    from (
        select * from {{ source('raw', 'judge_failures') }}
        union all
        select * from {{ source('raw', 'trait_failures') }}
        union all
        select * from {{ source('raw', 'pool_failures') }}
    ) as failures
    inner join {{ source('raw', 'loads') }} as loads on {{ load_of('failures.subject_id') }} = loads.load_id
{%- endmacro %}


{% macro load_of(subject) -%}
    split_part({{ subject }}, ':', 1)::integer
{%- endmacro %}


{% macro location_of(subject) -%}
    nullif(regexp_replace({{ subject }}, '^[0-9]+:', ''), '')
{%- endmacro %}


{# Whether a subject broke none of a topic's rules, and gave way to no other file. #}
{% macro is_sound(subject, topic) -%}
    {{ subject }} not in (
        select broken.subject_id from {{ source('raw', topic ~ '_failures') }} as broken
        union all
        select checked.subject_id from {{ ref('chk_traits' if topic == 'trait' else 'chk_' ~ topic) }} as checked
        where checked.why_left_out is not null
    )
{%- endmacro %}
