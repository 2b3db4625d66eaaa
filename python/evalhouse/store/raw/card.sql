create table if not exists raw.judge_verdicts (
    load_id integer,
    position integer,
    run_a varchar,
    run_b varchar,
    judge varchar,
    prompt varchar,
    -- Tells the two orders of a prompt apart. Where the order is known, 1 shows run_a first and 2 run_b.
    turn integer,
    is_order_known boolean,
    -- 1 if run_a won, 0.5 for a tie, and null if the judge gave no valid verdict.
    score double,
    reported_win_rate double
);

create table if not exists raw.trait_values (
    load_id integer,
    run varchar,
    step bigint,
    benchmark varchar,
    prompt varchar,
    trait varchar,
    value double
);

create table if not exists raw.pool_problems (
    load_id integer,
    position integer,
    -- The file's name, or the benchmark that the file or an option names.
    set_name varchar,
    is_named_benchmark boolean,
    source varchar,
    problem varchar,
    text varchar,
    level varchar,
    subject varchar
);

create table if not exists raw.pool_pass_rates (
    load_id integer,
    -- The model whose samples were counted.
    run varchar,
    source varchar,
    problem varchar,
    level varchar,
    subject varchar,
    n integer,
    correct integer,
    reported_pass_rate double,
    mean_tokens double,
    cap_rate double
);
