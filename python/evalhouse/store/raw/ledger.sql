-- What the warehouse knows about itself and about the files that it has seen.

create table if not exists raw.meta (key varchar, value json);

create table if not exists raw.settings (key varchar, value json);

create table if not exists raw.sources (source varchar, options json);

create table if not exists raw.forgotten (path varchar, is_forgotten json);

create table if not exists raw.files (
    path varchar,
    source varchar,
    digest varchar,
    reader_key varchar,
    format varchar,
    status varchar,
    detail varchar,
    is_missing boolean,
    -- The last version that could be read, which may be older than `digest`.
    load_id integer,
    -- The commit of a Hub data set at which it was read.
    revision varchar
);

-- Every table with a load_id is filled by a reader.
create table if not exists raw.loads (
    load_id integer,
    path varchar,
    folder varchar,
    format varchar,
    -- What the path says: the shard, how many there are, the folder less its parts that only hold shards, and a date.
    shard integer,
    n_shards integer,
    home varchar,
    recorded_at timestamp,
    -- True once a later release has refused these very bytes. The rows stay, and reach no score.
    is_withdrawn boolean
);

create table if not exists raw.unreadable_files (
    path varchar,
    location varchar,
    rule varchar,
    expected varchar,
    observed varchar,
    remedy varchar
);

create table if not exists raw.unread_results (
    path varchar,
    run varchar,
    seeded_run varchar,
    config varchar,
    seed varchar,
    step bigint,
    benchmark varchar,
    shard integer
);

-- A file of another kind than evaluations has one row, with no evaluation_id and with its load_id as the fingerprint.
create table if not exists raw.incumbents (
    evaluation_id bigint,
    slot varchar,
    fingerprint ubigint,
    path varchar
);

-- The subject is the file.
create table if not exists raw.model_failures (
    subject_id varchar, rule varchar, expected varchar, observed varchar, remedy varchar
);

create table if not exists raw.builds (
    build_id varchar,
    started_at timestamp,
    duration_seconds double,
    n_files_read integer,
    n_files_removed integer,
    n_models_run integer,
    n_rejections integer,
    changes varchar,
    outcome varchar,
    evalhouse_version varchar
);
