with

histogram as not materialized (
    select h.*, evaluations.ks, evaluations.is_bounded
    from {{ ref('int_histogram') }} as h
    inner join {{ ref('int_evaluations') }} as evaluations on h.evaluation_id = evaluations.evaluation_id
    where evaluations.count_set_id is not null
)

{{ estimates('histogram', 'evaluation_id') }}
