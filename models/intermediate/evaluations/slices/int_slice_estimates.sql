{{ config(tags=['spark']) }}

with

slicings as (select * from {{ ref('int_slicings') }}),

heads as (select evaluation_id, count_set_id, {{ each_item('heads') }} as head from slicings),

in_heads as (
    select
        heads.evaluation_id,
        heads.head,
        counts.n,
        counts.correct,
        counts.partial_score,
        count(*) as n_questions
    from {{ ref('all_counts') }} as counts
    inner join heads on counts.count_set_id = heads.count_set_id
    -- The second bound is the same for all rows, so it applies while they are read.
    where counts.position < heads.head and counts.position < (select max(longest.head) from heads as longest)
    group by heads.evaluation_id, heads.head, counts.n, counts.correct, counts.partial_score
),

-- Questions that are in just the same slices share a cell, so each question row is joined only once.
cells as (
    select
        {{ row_hash(row_hash('benchmark') ~ ', question') }} as item,
        array_agg(slice) as slices,
        {{ set_hash('slice') }} as cell_id
    from {{ ref('benchmark_slices') }}
    group by benchmark, question
),

labelled as (
    select evaluation_id, count_set_id, {{ row_hash('labelled_benchmark') }} as benchmark_id
    from slicings
    where labelled_benchmark is not null
),

in_cells as (
    select
        labelled.evaluation_id,
        cells.cell_id,
        counts.n,
        counts.correct,
        counts.partial_score,
        count(*) as n_questions
    from {{ ref('all_counts') }} as counts
    inner join labelled on counts.count_set_id = labelled.count_set_id
    inner join cells on {{ row_hash('labelled.benchmark_id, counts.question') }} = cells.item
    group by labelled.evaluation_id, cells.cell_id, counts.n, counts.correct, counts.partial_score
),

members as (
    select distinct cell_id, slice
    from (select cell_id, {{ each_item('slices') }} as slice from cells) as listed
),

counted as (
    select evaluation_id, concat('head', head) as slice, n, correct, partial_score, n_questions
    from in_heads

    union all

    select
        in_cells.evaluation_id,
        members.slice,
        in_cells.n,
        in_cells.correct,
        in_cells.partial_score,
        in_cells.n_questions
    from in_cells
    inner join members on in_cells.cell_id = members.cell_id
),

histogram as (
    select
        counted.*,
        slicings.ks,
        slicings.is_bounded
    from counted
    inner join slicings on counted.evaluation_id = slicings.evaluation_id
)

{{ estimates('histogram', 'evaluation_id, slice') }}
