with

requests as materialized (select unnest(request_list, recursive := true)),

configs as (
    select
        requests.label,
        requests.baseline,
        labels.config,
        min(labels.value) filter (where labels.label = requests.label) as value,
        string_agg(labels.label || '=' || labels.value, ', ' order by labels.label)
        filter (where labels.label != requests.label) as shared
    from requests
    inner join {{ ref('config_labels') }} as labels
        on requests.label = labels.label or not list_contains(ignoring, labels.label)
    group by requests.label, requests.baseline, labels.config
),

entries as (
    select
        c.*,
        configs.* exclude (config),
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
        one.label,
        one.shared,
        cast(slice as varchar) as slice,
        {{ asked_metric() }}
    from entries as one
    inner join entries as other
        on {{ same('one', 'other', ['label', 'shared', 'benchmark', 'protocol', 'grader']) }}
    where case
        when one.baseline is null then one.place > other.place
        else one.place != other.place and other.value = one.baseline
    end
),

tests as (
    select
        r.*,
        wanted.* exclude (a_id, b_id, slice, metric, k),
        list(r.p_family) over (partition by wanted.label, r.benchmark, r.protocol, r.grader) as family
    from {{ tested('wanted') }} as r
    inner join wanted on r.a_id = wanted.a_id and r.b_id = wanted.b_id
)

select
    tests.label,
    tests.benchmark,
    tests.protocol,
    tests.grader,
    tests.shared,
    tests.label_a,
    tests.label_b,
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
order by
    tests.benchmark, family_size = 0, tests.protocol, tests.grader,
    tests.shared, tests.place_b, tests.place_a, tests.a, tests.b
