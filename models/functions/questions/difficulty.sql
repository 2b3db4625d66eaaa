with

chosen as (
    select distinct unnest(list_transform(c.members, lambda member: member.evaluation_id)) as evaluation_id
    from {{ ref('all_sides') }} as c
    where
        {{ name_matches('c.name', 'name') }}
        and (c.is_last or all_steps)
        and c.has_ids and c.is_bounded and c.n_samples is not null and not c.is_partial and not c.is_borrowed
        and {{ is_asked_benchmark('c') }}
)

select
    published.benchmark,
    published.protocol,
    published.grader,
    counts.question,
    cast(count(*) as integer) as n_evaluations,
    cast(count_if(counts.correct > 0) as integer) as n_solving,
    cast(sum(counts.n) as bigint) as n_samples,
    avg({{ question_score('counts') }}) as mean_score,
    case sum(counts.correct)
        when 0 then 'never_solved'
        when sum(counts.n) then 'always_solved'
        else 'sometimes_solved'
    end as status
from {{ ref('all_counts') }} as counts
inner join {{ ref('all_evaluations') }} as published on counts.count_set_id = published.count_set_id
where published.evaluation_id in (select chosen.evaluation_id from chosen)
group by published.benchmark, published.protocol, published.grader, counts.question
order by published.benchmark, published.protocol, published.grader, mean_score, counts.question
