with

neighbours as (
    select
        headline.arm,
        headline.size,
        headline.tokens,
        headline.suite,
        headline.seed,
        headline.value,
        min_by(losses, (abs(losses.tokens - headline.tokens), losses.tokens, losses.seed))
            filter (where {{ tokens_match('losses.tokens', 'headline.tokens') }}) as near,
        max_by(losses, losses.tokens) filter (where losses.tokens between 1 and headline.tokens) as earlier,
        min_by(losses, losses.tokens) filter (where losses.tokens > headline.tokens) as later
    from {{ ref('icl_headline') }} as headline
    inner join (select arm, size, seed, tokens, val_bpb from {{ ref('int_icl_losses') }}) as losses
        -- A loss with no seed is a mean over the arm's seeds.
        on headline.arm = losses.arm and headline.size = losses.size and coalesce(headline.seed = losses.seed, true)
    group by headline.arm, headline.size, headline.tokens, headline.suite, headline.seed, headline.value
)

select
    arm,
    size,
    tokens,
    suite,
    seed,
    value,
    case
        when near is not null then near.val_bpb
        else
            earlier.val_bpb
            + (later.val_bpb - earlier.val_bpb) * ln(tokens / earlier.tokens) / ln(later.tokens / earlier.tokens)
    end as val_bpb,
    near.tokens as bpb_tokens,
    near is null and val_bpb is not null as is_interpolated
from neighbours
order by arm, size, tokens, suite, seed
