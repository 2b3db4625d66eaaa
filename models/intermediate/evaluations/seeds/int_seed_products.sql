{{ config(tags=['spark']) }}

{#- Each k is a column, so that the question rows are paired once and not once for each k. #}
{%- set ks = paired_ks() %}
{%- set metrics = question_metrics() %}

with

groups as (select * from {{ ref('int_seed_groups') }} where is_paired),

members as (
    select
        seed_group_id,
        count_set_id,
        row_number() over (partition by seed_group_id order by count_set_id) as place,
        count(*) over (partition by seed_group_id) as n_places
    from (select seed_group_id, {{ each_item('count_set_ids') }} as count_set_id from groups) as listed
),

{% for side, places in {'a': 'members.place < members.n_places', 'b': 'members.place > 1'}.items() %}
-- A score of zero adds nothing to any product.
{{ side }} as (
    select
        members.seed_group_id,
        members.place,
        {{ row_hash('counts.question') }} as question_id,
        {{ outcome_key('counts') }} as outcome,
        {{ question_score('counts') }} as score
    from {{ ref('all_counts') }} as counts
    inner join members on counts.count_set_id = members.count_set_id
    where {{ places }} and (counts.correct > 0 or counts.partial_score is not null)
),
{% endfor %}

pairs as {{ planned_alone() }} (
    select a.seed_group_id, a.outcome as outcome_a, b.outcome as outcome_b, a.score * b.score as product
    from a
    inner join b on a.seed_group_id = b.seed_group_id and a.question_id = b.question_id and a.place < b.place
),

chances as (
    select
        {{ outcome_key('listed') }} as outcome
        {%- for k in ks %}{% for column in metrics | map(attribute='column') %},
        max({{ column }}) filter (where k = {{ k }}) as {{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    from {{ ref('int_chances') }} as listed
    group by listed.n, listed.correct
),

products as (
    select
        pairs.seed_group_id,
        sum(pairs.product) as mean
        {%- for k in ks %}{% for column in metrics | map(attribute='column') %},
        sum(xa.{{ column }}_{{ k }} * xb.{{ column }}_{{ k }}) as {{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    from pairs
    left join chances as xa on pairs.outcome_a = xa.outcome
    left join chances as xb on pairs.outcome_b = xb.outcome
    group by pairs.seed_group_id
),

metrics as (
    select * from (
        values ('mean', cast(null as integer))
        {%- for k in ks %}{% for metric in metrics %}, ('{{ metric.name }}', {{ k }}){% endfor %}{% endfor %}
    ) as listed (metric, k)
)

select
    products.seed_group_id,
    metrics.metric,
    metrics.k,
    case
        when metrics.metric = 'mean' then products.mean
        {%- for k in ks %}{% for metric in metrics %}
        when metrics.metric = '{{ metric.name }}' and metrics.k = {{ k }} then products.{{ metric.column }}_{{ k }}
        {%- endfor %}{% endfor %}
    end as total
from products
cross join metrics
