select * from {{ source('raw', 'judge_verdicts') }}
