{{ config(tags=['spark']) }}

{#- Each k is a column, so that the question rows are paired once and not once for each k. #}
{%- set ks_query %}
    select distinct k
    from (select {{ each_item('ks') }} as k from {{ ref('int_seed_groups') }} where crossing_id != 0) as lists
    order by k
{%- endset %}
{%- set ks = run_query(ks_query).columns[0].values() if execute else [] %}
{%- set chances = {'pass_at_k': 'pass@k', 'pass_all_k': 'pass^k'} %}

-- One row per crossed seed group, metric and k: the sum, over questions and pairs of seeds, of the
-- product of the two seeds' scores. With each seed's own mean and variance, it gives the variance of
-- the seed-averaged score.
with

groups as ({{ pending('int_seed_groups', 'crossing_id', in_batches=true) }}),

members as (
    select
        crossing_id,
        tally_id,
        row_number() over (partition by crossing_id order by tally_id) as place,
        count(*) over (partition by crossing_id) as n_places
    from (select crossing_id, {{ each_item('tally_ids') }} as tally_id from groups where crossing_id != 0) as listed
),

{% for side, places in {'a': 'members.place < members.n_places', 'b': 'members.place > 1'}.items() %}
-- A score of zero adds nothing to any product.
{{ side }} as (
    select
        members.crossing_id,
        members.place,
        {{ row_hash('counts.question') }} as question_id,
        {{ outcome_key('counts') }} as outcome,
        {{ question_score('counts') }} as score
    from {{ ref('int_tally_counts') }} as counts
    inner join members on counts.tally_id = members.tally_id
    where {{ places }} and (counts.correct > 0 or counts.partial_score is not null)
),
{% endfor %}

pairs as {{ planned_alone() }} (
    select a.crossing_id, a.outcome as outcome_a, b.outcome as outcome_b, a.score * b.score as product
    from a
    inner join b on a.crossing_id = b.crossing_id and a.question_id = b.question_id and a.place < b.place
),

chances as (
    select
        {{ outcome_key('listed') }} as outcome
        {%- for k in ks %}{% for column in chances %},
        max({{ column }}) filter (where k = {{ k }}) as {{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    from {{ ref('int_chances') }} as listed
    group by listed.n, listed.correct
),

products as (
    select
        pairs.crossing_id,
        sum(pairs.product) as mean
        {%- for k in ks %}{% for column in chances %},
        sum(xa.{{ column }}_{{ k }} * xb.{{ column }}_{{ k }}) as {{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    from pairs
    left join chances as xa on pairs.outcome_a = xa.outcome
    left join chances as xb on pairs.outcome_b = xb.outcome
    group by pairs.crossing_id
),

metrics as (
    select * from (
        values ('mean', cast(null as integer))
        {%- for k in ks %}{% for metric in chances.values() %}, ('{{ metric }}', {{ k }}){% endfor %}{% endfor %}
    ) as listed (metric, k)
)

-- A group with no product at all still gets its rows, so that it is not worked out again.
select
    groups.crossing_id,
    metrics.metric,
    metrics.k,
    case
        when metrics.metric = 'mean' then products.mean
        {%- for k in ks %}{% for column, metric in chances.items() %}
        when metrics.metric = '{{ metric }}' and metrics.k = {{ k }} then products.{{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    end as total
from groups
cross join metrics
left join products on groups.crossing_id = products.crossing_id
where groups.crossing_id != 0
