-- One row per slicing, slice, metric and k.
with

slicings as ({{ pending('int_slicings', 'slicing_id') }}),

heads as (select slicing_id, tally_id, unnest(heads) as head from slicings),

counted as (
    select
        heads.slicing_id,
        heads.head,
        counts.n,
        counts.correct,
        counts.partial_score,
        count(*) as n_questions
    from {{ ref('int_tally_counts') }} as counts
    inner join heads on counts.tally_id = heads.tally_id
    where counts.position < heads.head
    group by heads.slicing_id, heads.head, counts.n, counts.correct, counts.partial_score
),

histogram as (
    select
        counted.*,
        'head' || counted.head as slice,
        slicings.ks,
        slicings.is_bounded
    from counted
    inner join slicings on counted.slicing_id = slicings.slicing_id
)

{{ estimates('histogram', 'slicing_id, slice') }}
