select
    evaluation_id,
    {{ identity('published') }},
    n_questions,
    n_samples,
    is_partial,
    source_file,
    location,
    tally_id is not null as has_counts,
    benchmark_name,
    temperature,
    max_tokens,
    recorded_at,
    higher_is_better
from {{ ref('int_published') }} as published
