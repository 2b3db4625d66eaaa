with

configs as (
    select
        labels.config,
        min(labels.value) filter (where labels.label = lower(label)) as value,
        string_agg(labels.label || '=' || labels.value, ', ' order by labels.label)
        filter (where labels.label != lower(label)) as shared
    from {{ ref('config_labels') }} as labels
    where labels.label = lower(label) or not list_contains(ignoring, labels.label)
    group by labels.config
),

entries as (
    select
        c.*,
        configs.value,
        configs.shared,
        dense_rank() over (order by try_cast(configs.value as double), configs.value) as place
    from {{ ref('all_sides') }} as c
    inner join configs on c.name = configs.config
    where
        c.is_config and c.is_last and c.is_complete
        and {{ is_asked_benchmark('c') }}
        and configs.value is not null
),

wanted as materialized (
    select
        one.side_id as a_id,
        other.side_id as b_id,
        one.value as label_a,
        other.value as label_b,
        one.place as place_a,
        other.place as place_b,
        one.shared,
        cast(slice as varchar) as slice,
        {{ asked_metric() }}
    from entries as one
    inner join entries as other on {{ same('one', 'other', ['shared', 'benchmark', 'protocol', 'grader']) }}
    where case
        when baseline is null then one.place > other.place
        else one.place != other.place and other.value = baseline::varchar
    end
),

tests as (
    select
        r.*,
        list(r.p_family) over (partition by r.benchmark, r.protocol, r.grader) as family
    from {{ tested('wanted') }} as r
)

select
    tests.benchmark,
    tests.protocol,
    tests.grader,
    wanted.shared,
    wanted.label_a,
    wanted.label_b,
    tests.a,
    tests.b,
    tests.step_a,
    tests.step_b,
    tests.metric,
    tests.k,
    tests.value_a,
    tests.value_b,
    tests.diff,
    tests.se,
    tests.ci_low,
    tests.ci_high,
    tests.p_value,
    {{ ref('holm') }}(tests.p_family, tests.family) as p_holm,
    {{ ref('benjamini_hochberg') }}(tests.p_family, tests.family) as p_bh,
    cast(list_count(tests.family) as integer) as family_size,
    tests.p_family,
    tests.is_paired
from tests
inner join wanted on tests.a_id = wanted.a_id and tests.b_id = wanted.b_id
order by
    tests.benchmark, family_size = 0, tests.protocol, tests.grader,
    wanted.shared, wanted.place_b, wanted.place_a, tests.a, tests.b
