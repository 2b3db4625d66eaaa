select * from {{ source('raw', 'question_counts') }}
