-- A seed mean lies among its seeds, has all of them, and has finite errors.
select * from (select * from {{ ref('all_seed_means') }} where {{ is_just_merged('config') }})
where
    partial_value not between seed_min - 1e-9 * (1 + abs(seed_min)) and seed_max + 1e-9 * (1 + abs(seed_max))
    or (value is not null and n_seeds < n_seeds_expected)
    or not isfinite(se)
    or not isfinite(se_questions)
    or ci_low > ci_high
