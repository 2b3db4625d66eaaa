select
    benchmark,
    question,
    label,
    value
from {{ ref('int_question_labels') }}
where value is not null and benchmark is not null
order by benchmark, label, question
