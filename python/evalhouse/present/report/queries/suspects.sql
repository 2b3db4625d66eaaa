select
    benchmark, question, n_models, mean, discrimination,
    if(count(*) over own > 30, format('These are 30 of {}; question_quality lists all', count(*) over own), null) as note
from (
    {questions}
)
where is_suspect
window own as (partition by benchmark)
qualify row_number() over (own order by discrimination, question) <= 30
order by discrimination, question
