-- In-context learning. An id is the load_id times 2^32 plus a serial number, so it is never used again.

create table if not exists raw.icl_checkpoints (
    load_id integer,
    checkpoint_id bigint,
    -- json, npz, probabilities or figures.
    kind varchar,
    location varchar,
    arm varchar,
    size varchar,
    tokens bigint,
    -- False for a count that was written in millions or billions.
    is_exact boolean,
    round bigint,
    path_arm varchar,
    path_size varchar,
    path_tokens bigint,
    path_round bigint,
    -- The path without its endings, which a JSON file shares with its .probs.npz.
    base_path varchar,
    seeds varchar[],
    created_at timestamp
);

create table if not exists raw.icl_cells (
    load_id integer,
    checkpoint_id bigint,
    cell_id bigint,
    section varchar,
    cell varchar,
    n_trials integer,
    chance double
);

create table if not exists raw.icl_scores (
    load_id integer,
    cell_id bigint,
    seed varchar,
    acc double,
    acc_mean double,
    p_correct double,
    acc_decoupled double,
    pred_is_other_query_byte double,
    acc_within_4 double,
    mae double,
    pred_in_input double
);

create table if not exists raw.icl_figures (
    load_id integer,
    checkpoint_id bigint,
    location varchar,
    -- headline, tasks or mcurves.
    kind varchar,
    suite varchar,
    task varchar,
    m integer,
    seed varchar,
    value double
);

-- The validation rows of log.jsonl, and the rows of valbpb.csv and sp_bpb.csv.
create table if not exists raw.icl_losses (
    load_id integer,
    -- Only where the row names a round.
    checkpoint_id bigint,
    is_logged boolean,
    line integer,
    arm varchar,
    size varchar,
    seed varchar,
    step bigint,
    tokens bigint,
    unix_time double,
    val_bpb double
);

-- run.json, which belongs to the log in its folder.
create table if not exists raw.icl_trainings (load_id integer, lr double);

create table if not exists raw.icl_chosen_rates (load_id integer, size varchar, lr double);

create table if not exists raw.ensemble_blocks (
    load_id integer,
    checkpoint_id bigint,
    block_id bigint,
    section varchar,
    cell varchar,
    seed varchar,
    -- An .npz file has no names, only an order.
    seed_index integer,
    -- How far from 1 the precision of its numbers lets a sum be. Null for full precision.
    rounding double
);

-- Only 64-bit input is `wide`: all else fits exactly in `narrow`, which takes half the bytes.
-- Probabilities hardly compress, and trying doubles the time that they take to land.
create table if not exists raw.ensemble_probs (
    load_id integer,
    block_id bigint,
    trial bigint,
    position integer,
    target integer,
    narrow float[] using compression uncompressed,
    wide double[] using compression uncompressed
);

-- What is null holds for every checkpoint.
create table if not exists raw.ensemble_target_sets (
    load_id integer,
    target_set_id bigint,
    base_path varchar,
    arm varchar,
    size varchar,
    tokens bigint,
    section varchar,
    cell varchar
);

create table if not exists raw.ensemble_targets (
    load_id integer,
    target_set_id bigint,
    trial bigint,
    position integer,
    target integer
);
