{{ config(materialized='view') }}

select
    published.evaluation_id,
    {{ identity('published') }},
    published.n_questions,
    published.n_samples,
    published.is_partial,
    published.source_file,
    published.location,
    published.count_set_id is not null as has_counts,
    published.benchmark_name,
    published.temperature,
    published.max_tokens,
    published.recorded_at,
    {{ higher_is_better('published') }} as higher_is_better
from {{ ref('all_evaluations') }} as published
