-- One row per thing that can be compared: a configuration or a run, at one step, on one benchmark or suite.
with

published as (select * from {{ ref('int_published') }}),

seeds as (select * from {{ ref('int_seed_members') }}),

named as (
    select evaluation_id, config as name, true as is_config, expected_member, n_seeds_expected
    from seeds

    union all

    -- A name that is both means the configuration.
    select published.evaluation_id, published.run as name, false, published.run as member, 1
    from published
    anti join seeds
        on
            published.run = seeds.config
            and {{ same('published', 'seeds', ['step', 'benchmark', 'protocol', 'grader']) }}
),

members as (
    select
        named.*,
        published.* exclude (evaluation_id),
        published.benchmark as test,
        1 as n_benchmarks,
        false as is_suite
    from named
    inner join published on named.evaluation_id = published.evaluation_id
),

with_suites as (
    select * from members

    union all by name

    select members.* replace (suites.suite as test, suites.n_benchmarks as n_benchmarks, true as is_suite)
    from members
    inner join ({{ suite_members() }}) as suites on members.benchmark = suites.benchmark
    -- A benchmark that has the suite's name stands for it.
    anti join members as namesakes
        on suites.suite = namesakes.benchmark and {{ same('members', 'namesakes', ['name', 'protocol', 'grader']) }}
    qualify
        count(*) over (
            partition by members.name, members.run, members.step, suites.suite, members.protocol, members.grader
        ) = suites.n_benchmarks
),

grouped as (
    select
        name,
        step,
        test as benchmark,
        protocol,
        grader,
        is_suite,
        bool_and(is_config) as is_config,
        -- The starting model, which a configuration shows at step 0.
        bool_and(is_config and name != config) as is_borrowed,
        cast(count(*) / min(n_benchmarks) as integer) as n_seeds,
        list_unique(list(expected_member)) = min(n_seeds_expected) as has_all_seeds,
        list(expected_member) as present,
        bool_or(is_partial) as is_partial,
        count(tally_id) = count(*) as has_counts,
        bool_and(has_ids) as has_ids,
        bool_and(is_bounded) as is_bounded,
        min(n_samples) as n_samples,
        min(max_tokens) as max_tokens,
        list(
            { 'run': run, 'evaluation_id': evaluation_id, 'tally_id': tally_id, 'benchmark': with_suites.benchmark }
        ) as members
    from with_suites
    group by name, step, test, protocol, grader, is_suite
),

expected as (select config, list_sort(list(member)) as seeds from {{ ref('int_expected_seeds') }} group by config),

described as (
    select
        grouped.* exclude (present),
        grouped.has_all_seeds and not grouped.is_partial as is_complete,
        case
            when not grouped.has_all_seeds then concat(
                grouped.name,
                ' lacks seed ',
                array_to_string(list_filter(expected.seeds, lambda s: not list_contains(grouped.present, s)), ', '),
                ' at step ' || grouped.step
            )
            when grouped.is_partial then concat(grouped.name, ' is partial', ' at step ' || grouped.step)
        end as shortfall
    from grouped
    left join expected on grouped.name = expected.config
)

-- Results with no step beside numbered checkpoints are those of the final model.
select
    cast(row_number() over (order by name, benchmark, protocol, grader, step) as integer) as contender_id,
    * exclude (shortfall),
    row_number() over (course order by is_complete desc, is_partial asc, step desc nulls first) = 1 as is_last,
    coalesce(
        shortfall, case when is_last then first_value(shortfall) over (course order by step desc nulls first) end
    ) as shortfall
from described
window course as (partition by name, benchmark, protocol, grader)
order by contender_id
