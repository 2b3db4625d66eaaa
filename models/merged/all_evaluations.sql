select
    evaluation_id,
    {{ identity('published') }},
    bare_config,
    n_questions,
    n_samples,
    is_partial,
    is_bounded,
    is_reduced,
    evaluation_id in (select f.evaluation_id from {{ ref('int_figures') }} as f where f.metric = 'group_mean')
        as is_group,
    higher_is_better is false as says_lower_is_better,
    has_ids,
    count_set_id,
    question_set_id,
    set_key,
    source_file,
    location,
    benchmark_name,
    temperature,
    max_tokens,
    recorded_at,
    current_versions
from {{ ref('int_published') }} as published
