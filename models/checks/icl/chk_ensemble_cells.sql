with

reported as (
    select
        checkpoints.base_path,
        cells.section,
        cells.cell,
        scores.seed,
        max(scores.p_correct) as p_correct
    from {{ ref('stg_icl_scores') }} as scores
    inner join {{ ref('stg_icl_cells') }} as cells on scores.cell_id = cells.cell_id
    inner join {{ ref('stg_icl_checkpoints') }} as checkpoints on cells.checkpoint_id = checkpoints.checkpoint_id
    where
        checkpoints.base_path in (
            select beside.base_path from {{ ref('stg_icl_checkpoints') }} as beside where beside.kind = 'npz'
        )
    group by all
)

select
    members.ensemble_id as subject_id,
    {{ icl_run('members') }},
    concat(members.section, '/', members.cell, ' at ', members.tokens, ' tokens') as location,
    members.ensemble_id,
    members.arm,
    members.size,
    members.tokens,
    members.section,
    members.cell,
    min(members.source_file) as source_file,
    string_agg(distinct members.source_file, ' and ' order by members.source_file) as source_files,
    count(*) as n_seeds,
    count(distinct members.seed) = count(*) as has_distinct_seeds,
    bool_and(members.is_named) as has_named_seeds,
    max(members.n_target_sets) as n_target_sets,
    -- A softmax in 32 bits is itself a little off.
    1e-4 + coalesce(max(members.rounding), 0) as tolerance,
    -- The checks take NaN for a blank, which passes.
    least(coalesce(max(scores.sum_error), 1), cast('infinity' as double)) as sum_error,
    min(scores.smallest) as smallest,
    max(scores.width) as width,
    cast(sum(scores.n_bad_targets) as bigint) as n_bad_targets,
    cast(sum(scores.n_repeated) as bigint) as n_repeated,
    greatest(count(distinct scores.layout), 1) as n_layouts,
    max(abs(scores.p_correct - reported.p_correct)) as p_correct_error
from {{ ref('int_ensemble_members') }} as members
inner join {{ ref('stg_icl_checkpoints') }} as checkpoints on members.checkpoint_id = checkpoints.checkpoint_id
left join {{ ref('int_ensemble_scores') }} as scores on members.block_id = scores.block_id
left join reported using (base_path, section, cell, seed)
where members.ensemble_id is not null
group by all
