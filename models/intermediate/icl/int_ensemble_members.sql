with

checkpoints as (
    select * from {{ ref('chk_icl_checkpoints') }}
    -- A file with no place must not spoil the ensemble of another. Its own rejection comes from the checks.
    where unknown_fields is null and path_agrees and coalesce(round_error, 0) <= 5e5
),

known_seeds as (
    select arm, size, unnest(seeds) as seed from checkpoints
    union
    select arm, size, seed from {{ ref('chk_icl_figures') }}
),

blocks as (
    select
        blocks.* exclude (seed, checkpoint_id, load_id),
        checkpoints.* exclude (seeds),
        files.digest,
        case
            when blocks.seed is not null then coalesce(known_seeds.seed, blocks.seed)
            when len(checkpoints.seeds) = count(*) over (partition by blocks.checkpoint_id, blocks.section, blocks.cell)
                then checkpoints.seeds[blocks.seed_index + 1]
        end as name
    from {{ ref('stg_ensemble_blocks') }} as blocks
    inner join checkpoints on blocks.checkpoint_id = checkpoints.checkpoint_id
    inner join {{ ref('stg_files') }} as files on blocks.load_id = files.load_id
    -- A table's seed 0 is the result file's seed-0, and must not count as another.
    left join known_seeds
        on
            checkpoints.arm = known_seeds.arm
            and checkpoints.size = known_seeds.size
            and 'seed-' || blocks.seed = known_seeds.seed
),

-- The table named after the .npz file, else the nearest in its folder or above.
nearest_targets as (
    select
        blocks.block_id,
        sets.target_set_id
    from blocks
    inner join {{ ref('stg_ensemble_target_sets') }} as sets
        on blocks.section = sets.section and blocks.cell = sets.cell
    inner join {{ ref('stg_loads') }} as loads on sets.load_id = loads.load_id
    where
        blocks.kind = 'npz'
        and starts_with(blocks.source_file, rtrim(loads.folder, '/') || '/')
        and coalesce(
            sets.base_path = blocks.base_path
            and sets.arm = blocks.arm
            and sets.size = blocks.size
            and abs(sets.tokens - blocks.tokens) <= 5e5,
            true
        )
    qualify rank() over (partition by blocks.block_id order by sets.base_path nulls last, length(loads.folder) desc) = 1
),

targets as (
    select
        block_id,
        min(target_set_id) as target_set_id,
        count(*) as n_target_sets
    from nearest_targets
    group by block_id
),

members as (
    select
        blocks.*,
        coalesce(blocks.name, '#' || blocks.seed_index) as seed,
        targets.target_set_id,
        coalesce(targets.n_target_sets, 0) as n_target_sets
    from blocks
    left join targets on blocks.block_id = targets.block_id
    -- A copy of a file is the same seeds again.
    qualify
        rank() over (
            partition by blocks.arm, blocks.size, blocks.tokens, blocks.section, blocks.cell, blocks.digest
            order by targets.target_set_id is null, blocks.name is null, blocks.source_file
        ) = 1
),

-- The id names content, as a changed file gets new ids. An .npz file that waits for its targets has none.
ensembles as (
    select
        {{ set_hash('block_id, target_set_id') }} as ensemble_id,
        unnest(list(block_id)) as block_id
    from members
    where kind != 'npz' or target_set_id is not null
    group by arm, size, tokens, section, cell
)

select
    ensembles.ensemble_id,
    members.block_id,
    members.target_set_id,
    members.checkpoint_id,
    members.arm,
    members.size,
    members.tokens,
    members.section,
    members.cell,
    members.seed,
    -- Seeds known only by their order could be the very seeds that other files name.
    members.name is not null
    or (members.arm, members.size) not in (select (known_seeds.arm, known_seeds.size) from known_seeds) as is_named,
    members.rounding,
    members.n_target_sets,
    members.source_file
from members
left join ensembles on members.block_id = ensembles.block_id
