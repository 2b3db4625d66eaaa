-- Arms that count rounds meet by round, and meet the others within 2% of tokens.
with named as (
    select
        *,
        if(tokens < 1e9, format('{:.3g}M', tokens / 1e6), format('{:.3g}B', tokens / 1e9)) || ' tokens' as amount
    from (select distinct arm, size, tokens, round from marts.icl_summary)
),

meetings as (
    select r.round, min(t.amount) as amount
    from named as r
    join named as t on t.round is null and abs(t.tokens - r.tokens) <= 0.02 * r.tokens
    where r.round is not null
    group by r.round
    qualify row_number() over (partition by min(t.amount) order by count(*) desc, r.round) = 1
),

points as (
    select
        n.arm, n.size, n.tokens,
        coalesce(m.amount || ' or round ' || m.round, 'round ' || n.round, n.amount) as point
    from named as n
    left join meetings as m on if(n.round is null, n.amount = m.amount, n.round = m.round)
)

