-- One row per seed group. Its seeds are crossed with its questions when there are several, and all
-- were asked the very same ones.
select
    seed_group_id,
    config,
    step,
    benchmark,
    protocol,
    grader,
    max(n_seeds_expected) as n_seeds_expected,
    count(*) as n_members,
    list(tally_id order by tally_id) as tally_ids,
    list_distinct(flatten(list(ks))) as ks,
    case
        when
            count(*) > 1
            and count(tally_id) = count(*)
            and bool_and(has_ids)
            and min(question_set_id) = max(question_set_id)
            and count(distinct text_set_id) <= 1
            then {{ set_hash('estimate_id') }}
        else 0
    end as crossing_id,
    {{ batch_number('sum(n_questions) filter (where tally_id is not null)', 'min(tally_id)') }} as batch_number
from {{ ref('int_seed_members') }}
group by seed_group_id, config, step, benchmark, protocol, grader
