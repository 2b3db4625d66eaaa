-- One row per tally (with its list of k), metric and k.
with

evaluations as ({{ pending('int_evaluations', 'estimate_id') }}),

histogram as not materialized (
    select
        evaluations.estimate_id,
        evaluations.ks,
        evaluations.is_bounded,
        h.*
    from {{ ref('int_histogram') }} as h
    inner join evaluations on h.tally_id = evaluations.tally_id
)

{{ estimates('histogram', 'estimate_id') }}
