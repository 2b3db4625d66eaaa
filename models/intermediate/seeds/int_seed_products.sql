{#- Each k is a column, so that the question rows are paired once and not once for each k. #}
{%- set ks_query %}
    select distinct unnest(ks) as k from {{ ref('int_seed_groups') }} where crossing_id != 0 order by k
{%- endset %}
{%- set ks = run_query(ks_query).columns[0].values() if execute else [] %}
{%- set chances = {'pass_at_k': 'pass@k', 'pass_all_k': 'pass^k'} -%}

-- One row per crossed seed group, metric and k: the sum, over questions and pairs of seeds, of the
-- product of the two seeds' scores. With each seed's own mean and variance, it gives the variance of
-- the seed-averaged score.
with

groups as ({{ pending('int_seed_groups', 'crossing_id') }}),

members as (
    select
        crossing_id,
        unnest(tally_ids) as tally_id,
        generate_subscripts(tally_ids, 1) as place,
        len(tally_ids) as n_places
    from groups
    where crossing_id != 0
),

-- A score of zero adds nothing to any product.
scored as not materialized (
    select
        members.crossing_id,
        members.place,
        members.n_places,
        counts.question,
        counts.n,
        counts.correct,
        counts.partial_score
    from {{ ref('int_tally_counts') }} as counts
    inner join members on counts.tally_id = members.tally_id
    where counts.correct > 0 or counts.partial_score is not null
),

chances as (
    select
        n,
        correct
        {%- for k in ks %}{% for column in chances %},
        max({{ column }}) filter (where k = {{ k }}) as {{ column }}_{{ k }}
        {%- endfor %}{% endfor %}
    from {{ ref('int_chances') }}
    group by n, correct
),

products as (
    select
        a.crossing_id,
        [
            { 'metric': 'mean', 'k': null::int, 'total': sum({{ question_score('a') }} * {{ question_score('b') }}) }
            {%- for k in ks %}{% for column, metric in chances.items() %},
            { 'metric': '{{ metric }}', 'k': {{ k }}, 'total': sum(xa.{{ column }}_{{ k }} * xb.{{ column }}_{{ k }}) }
            {%- endfor %}{% endfor %}
        ] as totals
    from (select * from scored where place < n_places) as a
    inner join (select * from scored where place > 1) as b
        on a.crossing_id = b.crossing_id and a.question = b.question and a.place < b.place
    left join chances as xa on a.n = xa.n and a.correct = xa.correct
    left join chances as xb on b.n = xb.n and b.correct = xb.correct
    group by a.crossing_id
)

-- A group with no product at all still gets a row, so that it is not worked out again.
select
    groups.crossing_id,
    unnest(coalesce(products.totals, [{ 'metric': 'mean', 'k': null, 'total': 0e0 }]), recursive := true)
from groups
left join products on groups.crossing_id = products.crossing_id
where groups.crossing_id != 0
