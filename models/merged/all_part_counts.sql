{{ config(materialized='view', tags=['spark']) }}

{% for table in ['question_counts', 'external_counts'] %}
select
    part_id,
    position,
    question,
    question_hash,
    n,
    correct,
    cast(null as double) as partial_score,
    true as is_bounded
from {{ ref('stg_' ~ table) }}

union all
{% endfor %}

select
    part_id,
    position,
    question,
    question_hash,
    n,
    correct,
    partial_score,
    is_bounded
from {{ ref('all_sample_counts') }}
where n > 0
