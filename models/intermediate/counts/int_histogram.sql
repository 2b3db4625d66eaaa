{{ config(tags=['spark']) }}

-- One row per tally and outcome, with how many questions had it. Every score of one model, at any k,
-- and its error come from here rather than from the question rows.
with

tallies as ({{ pending('int_tallies', 'tally_id') }})

select
    tally_id,
    n,
    correct,
    partial_score,
    cast(count(*) as integer) as n_questions
from {{ ref('int_tally_counts') }}
where tally_id in (select tallies.tally_id from tallies)
group by tally_id, n, correct, partial_score
order by tally_id
