with

findings as (
    select * from {{ ref('int_evaluation_findings') }}
    union all by name
    select * from {{ ref('int_version_findings') }}
    union all by name
    select * from {{ ref('int_name_findings') }}
    union all by name
    select * from {{ ref('int_sample_findings') }}
    union all by name
    select * from {{ ref('int_trait_findings') }}
    union all by name
    select * from {{ ref('int_icl_findings') }}
    union all by name
    select * from {{ ref('int_judge_findings') }}
    union all by name
    select * from {{ ref('int_pool_findings') }}
)

select
    rule,
    evaluation_id,
    {{ identity('findings') }},
    source_file,
    message,
    remedy
from findings
order by rule, config, run, benchmark, step, message
