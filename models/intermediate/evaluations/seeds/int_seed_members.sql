with

evaluations as (select * from {{ ref('int_published') }} where not is_partial),

starts as (
    select config, benchmark, protocol, grader, min(start_run) as start_run
    from evaluations
    where start_run is not null
    group by config, benchmark, protocol, grader
    having min(step) > 0
),

expected as (select * from {{ ref('int_expected_seeds') }}),

sizes as (select config, count(*) as n_seeds from expected group by config),

members as (
    select
        evaluations.*,
        expected.member as expected_member,
        cast(sizes.n_seeds as integer) as n_seeds_expected,
        false as is_borrowed
    from evaluations
    left join expected
        on evaluations.config = expected.config and coalesce(evaluations.seed, evaluations.run) = expected.member
    inner join sizes on evaluations.config = sizes.config

    union all by name

    -- At step 0 all seeds of a configuration are its one starting model.
    select
        evaluations.* replace (starts.config as config),
        evaluations.run as expected_member,
        1 as n_seeds_expected,
        true as is_borrowed
    from starts
    inner join evaluations
        on
            starts.start_run = evaluations.run
            and evaluations.step = 0
            and {{ same('starts', 'evaluations', ['benchmark', 'protocol', 'grader']) }}
)

select
    cast(hash(config, step, benchmark, protocol, grader) >> 1 as bigint) as seed_group_id,
    evaluation_id,
    {{ identity('members') }},
    count_set_id,
    set_key,
    ks,
    has_ids,
    question_set_id,
    text_set_id,
    expected_member,
    n_seeds_expected,
    is_borrowed
from members
