select * replace ({{ unaliased('benchmark') }} as benchmark) from {{ source('raw', 'question_labels') }}
