with

sets as materialized (
    select
        hash(benchmark, protocol, grader) as board_id,
        set_key,
        case when has_ids then question_set_id end as set_id,
        n_questions,
        count(distinct config) as n_configs,
        min(config) as config,
        min(count_set_id) as count_set_id
    from {{ ref('all_evaluations') }}
    where not is_partial and n_questions is not null
    group by all
),

usual as (
    select * from (
        select
            *,
            case when set_id is not null then n_configs else 0 end
            + coalesce(sum(n_configs) filter (where set_id is null) over (partition by board_id, n_questions), 0)
                as n_votes
        from sets
    )
    qualify row_number() over (partition by board_id order by n_votes desc, n_questions desc, config) = 1
),

others as materialized (
    select
        sets.*,
        usual.n_questions as n_usual,
        usual.count_set_id as usual_count_set_id
    from sets
    inner join usual on sets.board_id = usual.board_id
    where sets.n_questions < usual.n_questions or sets.set_id != usual.set_id
),

questions as materialized (
    select count_set_id, question from {{ ref('all_counts') }}
    where count_set_id in (
        select unnest([o.count_set_id, o.usual_count_set_id]) from others as o where o.n_questions > o.n_usual
    )
),

supersets as (
    select others.board_id, others.set_id
    from others
    inner join questions as wanted on others.usual_count_set_id = wanted.count_set_id
    inner join questions as own on others.count_set_id = own.count_set_id and wanted.question = own.question
    group by others.board_id, others.set_id, others.n_usual
    having count(*) = others.n_usual
)

select others.set_key, others.n_usual
from others
anti join supersets on others.board_id = supersets.board_id and others.set_id = supersets.set_id
