select
    seed_group_id,
    config,
    step,
    benchmark,
    protocol,
    grader,
    max(n_seeds_expected) as n_seeds_expected,
    count(*) as n_members,
    list(count_set_id order by count_set_id) as count_set_ids,
    list_distinct(flatten(list(ks))) as ks,
    count(*) > 1
    and count(count_set_id) = count(*)
    and bool_and(has_ids)
    and min(question_set_id) = max(question_set_id)
    and count(distinct text_set_id) <= 1 as is_paired
from {{ ref('int_seed_members') }}
group by seed_group_id, config, step, benchmark, protocol, grader
