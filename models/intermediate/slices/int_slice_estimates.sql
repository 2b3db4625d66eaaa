-- One row per slicing, slice, metric and k.
with

slicings as ({{ pending('int_slicings', 'slicing_id') }}),

heads as (select slicing_id, tally_id, unnest(heads) as head from slicings),

in_heads as (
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

-- Questions that are in just the same slices share a cell, so each question row is joined only once.
cells as materialized (
    select
        hash(benchmark, question) as item,
        list(slice) as slices,
        {{ set_hash('slice') }} as cell_id
    from {{ ref('int_slice_questions') }}
    group by benchmark, question
),

in_cells as (
    select
        slicings.slicing_id,
        cells.cell_id,
        counts.n,
        counts.correct,
        counts.partial_score,
        count(*) as n_questions
    from {{ ref('int_tally_counts') }} as counts
    inner join slicings on counts.tally_id = slicings.tally_id
    inner join cells on hash(slicings.labelled_benchmark, counts.question) = cells.item
    where slicings.labelling_id is not null
    group by slicings.slicing_id, cells.cell_id, counts.n, counts.correct, counts.partial_score
),

counted as (
    select
        * exclude (head),
        'head' || head as slice
    from in_heads

    union all by name

    select
        in_cells.* exclude (cell_id),
        members.slice
    from in_cells
    inner join (select distinct cell_id, unnest(slices) as slice from cells) as members
        on in_cells.cell_id = members.cell_id
),

histogram as (
    select
        counted.*,
        slicings.ks,
        slicings.is_bounded
    from counted
    inner join slicings on counted.slicing_id = slicings.slicing_id
)

{{ estimates('histogram', 'slicing_id, slice') }}
