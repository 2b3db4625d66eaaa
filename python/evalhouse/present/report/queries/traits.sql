select
    benchmark as prompts, trait, run, concat_ws(' step ', run, step) as model, n_prompts, is_rate, value, ci_low, ci_high
from marts.trait_scores
where value is not null
order by value desc, run, step
