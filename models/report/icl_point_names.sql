with

named as (
    select distinct
        arm, size, tokens, round,
        case when tokens < 1e9 then format('{:.3g}M', tokens / 1e6) else format('{:.3g}B', tokens / 1e9) end
        || ' tokens' as amount
    from {{ ref('icl_summary') }}
),

meetings as (
    select rounds.round, min(others.amount) as amount
    from named as rounds
    inner join named as others on others.round is null and {{ tokens_match('others.tokens', 'rounds.tokens') }}
    where rounds.round is not null
    group by rounds.round
    qualify row_number() over (partition by min(others.amount) order by count(*) desc, rounds.round) = 1
)

select
    named.arm, named.size, named.tokens,
    coalesce(meetings.amount || ' or round ' || meetings.round, 'round ' || named.round, named.amount) as point
from named
left join meetings on coalesce(named.round = meetings.round, named.amount = meetings.amount)
