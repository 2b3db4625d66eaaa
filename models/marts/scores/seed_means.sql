with

averaged as (
    select
        members.seed_group_id,
        scores.metric,
        scores.k,
        {{ seed_moments('scores.value') }},
        count(distinct members.expected_member) as n_expected_present,
        avg(scores.variance) as mean_variance,
        sum(scores.variance + scores.value * scores.value) as sum_of_squares,
        max(scores.reported_se) as reported_se,
        max(scores.n_questions) as n_questions,
        bool_and(scores.is_rate) as is_rate,
        bool_and(scores.basis = 'computed' and scores.metric in ({{ metric_names(['mean']) }})) as has_products
    from {{ ref('int_seed_members') }} as members
    inner join {{ ref('int_published_scores') }} as scores on members.evaluation_id = scores.evaluation_id
    where scores.slice is null
    group by members.seed_group_id, scores.metric, scores.k
),

paired as (
    select
        groups.config,
        groups.step,
        groups.benchmark,
        groups.protocol,
        groups.grader,
        groups.n_seeds_expected,
        averaged.*,
        averaged.n_expected_present = groups.n_seeds_expected as is_whole,
        groups.is_paired and averaged.has_products and averaged.n_seeds = groups.n_members as has_pairs,
        -- The variance over questions (divisor Q) of the seed-averaged score.
        case
            when averaged.n_seeds = 1 then averaged.mean_variance
            when has_pairs and averaged.mean_variance = 0 then 0e0
            when has_pairs then greatest(
                (averaged.sum_of_squares + 2 * coalesce(products.total, 0) / averaged.n_questions)
                / power(averaged.n_seeds, 2) - power(averaged.mean, 2),
                0e0
            )
        end as variance
    from averaged
    inner join {{ ref('int_seed_groups') }} as groups on averaged.seed_group_id = groups.seed_group_id
    left join {{ ref('int_seed_products') }} as products
        on
            groups.seed_group_id = products.seed_group_id
            and averaged.metric = products.metric
            and averaged.k is not distinct from products.k
),

degrees as (
    select n_seeds - 1 as df from averaged
    union
    select n_questions - 1 from averaged where not is_rate
),

t_values as ({{ t_values('df', 'degrees') }}),

components as (
    select
        paired.*,
        seeds.t,
        coalesce(
            {{ standard_error('paired.variance', 'paired.n_questions') }},
            case when paired.n_seeds = 1 then paired.reported_se end
        ) as se_questions,
        paired.has_pairs and paired.n_questions > 1 as has_both,
        case
            when not paired.is_whole or paired.n_seeds = 1 then null
            when has_both then {{ seeds_share(
                'paired.seed_variance',
                residual_mean_square('paired.mean_variance', 'paired.variance', 'paired.n_seeds', 'paired.n_questions'),
                'paired.n_seeds',
                'paired.n_questions'
            ) }}
            else paired.seed_variance / paired.n_seeds
        end as b,
        case
            when has_both and paired.is_rate then {{ wilson_centre('paired.mean', 'paired.n_questions') }}
            else paired.mean
        end as centre,
        case
            when not has_both then 0e0
            when paired.is_rate then {{ wilson_half_width('paired.variance', 'paired.n_questions') }}
            else questions.t * se_questions
        end as h
    from paired
    left join t_values as seeds on paired.n_seeds - 1 = seeds.df
    left join t_values as questions on paired.n_questions - 1 = questions.df
)

select
    config,
    step,
    benchmark,
    protocol,
    grader,
    metric,
    k,
    case when is_whole then mean end as value,
    mean as partial_value,
    n_seeds,
    n_seeds_expected,
    se_questions,
    sqrt(b + case when has_both then se_questions * se_questions else 0 end) as se,
    {{ interval('centre', seed_half_width('t', 'b', 'h'), 'is_rate') }},
    seed_min,
    seed_max
from components
order by config, benchmark, protocol, grader, metric, k, step
