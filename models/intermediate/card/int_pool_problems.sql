with

problems as (
    select
        files.is_benchmark,
        case when files.is_named then texts.set_name else coalesce(texts.source, texts.set_name) end as source,
        texts.problem,
        texts.level,
        texts.subject,
        texts.wording_id,
        hash(texts.words) as text_id,
        (texts.set_name, texts.position) as place
    from {{ ref('int_pool_texts') }} as texts
    inner join {{ ref('int_pool_sets') }} as files on texts.load_id = files.load_id
),

once as (
    select distinct on (is_benchmark, source, problem) *
    from problems
    order by is_benchmark, source, problem, place
)

select
    * exclude (wording_id, place),
    case when row_number() over wording > 1 then first_value(problem) over wording end as duplicate_of,
    count(*) over (partition by is_benchmark, problem) > 1 as is_id_shared
from once
window wording as (partition by is_benchmark, wording_id order by place, source, problem)
