{# The columns source_file and location of a subject of the judge, trait or pool checks: `<load_id>:<location>`. #}
{% macro place_of(subject) -%}
    (select l.path from {{ ref('stg_loads') }} as l where l.load_id = split_part({{ subject }}, ':', 1)::integer)
        as source_file,
    nullif(regexp_replace({{ subject }}, '^[0-9]+:', ''), '') as location
{%- endmacro %}


{# Whether a subject broke no rule of the suite judge, traits or pool, and gave way to no other file. #}
{% macro is_sound(subject, suite) -%}
    {{ subject }} not in (
        select broken.subject_id from {{ ref('gx_' ~ suite) }} as broken
        union all
        select checked.subject_id from {{ ref('chk_' ~ suite) }} as checked where checked.why_left_out is not null
    )
{%- endmacro %}
