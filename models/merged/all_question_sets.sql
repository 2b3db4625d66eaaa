select
    versions.bare_config as config,
    versions.benchmark,
    summaries.question_set_id,
    max(summaries.n_questions) as n_questions,
    min(summaries.part_id) as part_id,
    bool_or(versions.has_ids) as has_ids,
    count(*) filter (where versions.contract = 'nltower') as n_under_contract,
    min(versions.source_file) filter (where versions.contract = 'nltower') as source_file
from {{ ref('int_versions') }} as versions
inner join {{ ref('int_count_summaries') }} as summaries on versions.counts_part_id = summaries.part_id
group by versions.bare_config, versions.benchmark, summaries.question_set_id
