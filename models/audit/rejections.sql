with

rejections as (
    select * from {{ ref('int_evaluation_rejections') }}

    union all by name

    select * from {{ ref('int_icl_rejections') }}

    union all by name

    {{ card_rejections() }}

    union all by name

    select
        path as source_file,
        * exclude (path)
    from {{ source('raw', 'unreadable_files') }}

    union all by name

    select
        subject_id as source_file,
        * exclude (subject_id)
    from {{ source('raw', 'model_failures') }}
)

select
    source_file,
    location,
    {{ identity('rejections') }},
    rule,
    expected,
    observed,
    concat(
        concat_ws(', ', source_file, location),
        ' (' || nullif(concat_ws(', ', run, 'step ' || step, benchmark), '') || ')',
        ': ', rule, ': expected ', expected, ', found ', observed, '. ', remedy
    ) as message,
    remedy
from rejections
order by source_file, length(location), location, rule, observed
