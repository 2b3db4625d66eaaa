-- One row per evaluation that has slices. Its slicing_id changes when the counts or the slices do.
with

heads as (
    select list(head order by head) as heads
    from {{ contract_values('head', 'integer') }} as lengths (head)
),

labelled as (
    select
        benchmark,
        {{ set_hash('benchmark, slice, question') }} as labelling_id
    from {{ ref('int_slice_questions') }}
    group by benchmark
),

slicings as (
    select
        evaluations.evaluation_id,
        evaluations.estimate_id,
        evaluations.tally_id,
        evaluations.n_questions,
        evaluations.ks,
        evaluations.is_bounded,
        case when evaluations.contract = 'nltower' then heads.heads end as heads,
        labelled.benchmark as labelled_benchmark,
        labelled.labelling_id
    from {{ ref('int_evaluations') }} as evaluations
    cross join heads
    left join labelled on evaluations.benchmark = labelled.benchmark and evaluations.has_ids
    where evaluations.tally_id is not null
)

select
    *,
    hash(estimate_id, heads, labelling_id) as slicing_id,
    {{ batch_number('n_questions', 'tally_id') }} as batch_number
from slicings
where heads is not null or labelling_id is not null
