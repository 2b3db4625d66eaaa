select * from {{ source('raw', 'question_labels') }}
