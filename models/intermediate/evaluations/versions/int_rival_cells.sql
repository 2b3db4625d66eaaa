with

rivals as (
    select version_id, identity_key, counts_part_id, is_logged
    from {{ ref('int_versions') }}
    where is_shared and counts_part_id is not null
    window same_identity as (partition by identity_key)
    qualify
        (count(*) over (partition by identity_key, draw_key) > 1 or bool_or(draw_key is null) over same_identity)
        and count(*) over same_identity > 1
        -- A row's number says nothing of which question it is, beside a file that has ids.
        and bool_and(has_ids) over same_identity = bool_or(has_ids) over same_identity
),

samples as materialized (
    select rivals.version_id, rivals.identity_key, s.question, s.sample_index, s.score
    from {{ ref('stg_samples') }} as s
    inner join rivals on s.part_id = rivals.counts_part_id
),

-- A number that no two rows have counts rows, and not samples.
numbered as (
    select version_id, count(distinct sample_index) < count(*) or count(distinct question) = 1 as is_evident
    from samples
    group by version_id
    having count(sample_index) = count(*)
),

-- A loop's last batch may be too short to show it, and then goes by the others.
by_sample as (
    select rivals.identity_key from rivals
    left join numbered on rivals.version_id = numbered.version_id
    group by rivals.identity_key
    having
        bool_or(numbered.is_evident)
        and bool_and(numbered.version_id is not null and (numbered.is_evident or rivals.is_logged is true))
)

select version_id, question, hash(question, sample_index) as cell, hash(cast(score as float)) as outcome
from samples
where identity_key in (select by_sample.identity_key from by_sample)

union all

select
    rivals.version_id,
    counts.question,
    hash(counts.question),
    hash(counts.n, counts.correct, cast(counts.partial_score as float))
from {{ ref('all_part_counts') }} as counts
inner join rivals on counts.part_id = rivals.counts_part_id
where rivals.identity_key not in (select by_sample.identity_key from by_sample)
