{%- set span = '(max(points.step) - min(points.step))' -%}

with

saved as materialized (select * from {{ checkpoints() }}),

scored as materialized ({{ checkpoint_cells('saved') }}),

-- A straight line through each question's scores. Its two ends are then compared like two models.
lines as (
    select
        points.track_id as comparison_id,
        points.seed_id,
        points.item,
        min(points.n_seeds) as n_seeds,
        regr_slope(points.x, points.step) * {{ span }} as change
    from scored as points
    group by points.track_id, points.seed_id, points.item
    having count(*) > 1
),

cells as materialized (
    select
        lines.comparison_id,
        side.is_a,
        lines.seed_id,
        lines.n_seeds,
        lines.item,
        null::bigint as question_hash,
        case when side.is_a then lines.change else 0 end as x,
        null::double as sampling_variance,
        false as is_one_verdict
    from lines
    cross join (select unnest([true, false]) as is_a) as side
),

-- Without question rows, the line's change is a weighted sum of scores that each have an error of their own.
tracks as (
    select
        points.curve_id,
        points.track_id,
        min(points.weight) as weight,
        bool_and(points.is_paired) as is_paired,
        case
            when count(points.se_questions) = count(*)
                then sum(power(points.lever * points.se_questions, 2))
                * power({{ span }} / sum(power(points.lever, 2)), 2)
        end as v_reported
    from (select *, saved.step - avg(saved.step) over (partition by saved.track_id) as lever from saved) as points
    group by points.curve_id, points.track_id
),

questions as (
    select
        tracks.curve_id,
        {{ summed_items(
            'tracks.weight',
            'case when tracks.is_paired then r.v_items else coalesce(tracks.v_reported, 0) end',
            'coalesce(r.df_items, ' ~ normal_df() ~ ')'
        ) }},
        bool_and(tracks.is_paired or tracks.v_reported is not null) as has_error,
        coalesce(sum(power(tracks.weight, 2) * r.seeds_a.seed_noise), 0) as seed_noise,
        case when count(*) = 1 then min(r.p_signs) end as p_signs,
        case when count(r.n_questions) = count(*) then cast(sum(r.n_questions) as integer) end as n_questions
    from tracks
    left join ({{ paired_differences('cells') }}) as r on tracks.track_id = r.comparison_id
    group by tracks.curve_id
),

seed_points as materialized ({{ checkpoint_values('saved', 'scored') }}),

seeds as (
    select changes.curve_id, {{ seed_moments('changes.change') }}
    from (
        select points.curve_id, regr_slope(points.value, points.step) * {{ span }} as change
        from seed_points as points
        group by points.curve_id, points.seed_id
        having count(*) > 1
    ) as changes
    group by changes.curve_id
),

means as (
    select
        p.curve_id,
        p.step,
        avg(p.value) as value,
        round(avg(p.value) - lag(avg(p.value)) over (partition by p.curve_id order by p.step), 12) as gain
    from seed_points as p
    group by p.curve_id, p.step
),

-- One seed's checkpoints wobble on all questions at once, which only their scatter about the line shows.
shapes as (
    select
        points.curve_id,
        min(points.step) as first_step,
        max(points.step) as last_step,
        arg_min(points.value, points.step) as first_value,
        arg_max(points.value, points.step) as last_value,
        min(points.gain) >= 0 or max(points.gain) <= 0 as is_monotone,
        count(*) - 2 as df_scatter,
        regr_syy(points.value, points.step) * (1 - regr_r2(points.value, points.step)) as residual,
        case
            when df_scatter > 0 and residual > 1e-12 * regr_syy(points.value, points.step) + 1e-24
                then sqrt(residual / df_scatter / regr_sxx(points.value, points.step)) * {{ span }}
        end as se_scatter
    from means as points
    group by points.curve_id
),

joined as (
    select questions.*, seeds.* exclude (curve_id), shapes.* exclude (curve_id)
    from questions
    inner join seeds on questions.curve_id = seeds.curve_id
    inner join shapes on questions.curve_id = shapes.curve_id
),

differences as (
    select
        joined.*,
        case when abs(joined.mean) < 1e-15 then 0e0 else joined.mean end as diff,
        {{ seed_terms('joined', has_error='joined.has_error') }} as terms_a,
        struct_update(terms_a, n_seeds := 1, share := 0e0, spread := 0e0) as terms_b
    from joined
),

tests as materialized (
    select
        r.*,
        [[sqrt(r.v_own), r.df_own], [case when r.n_seeds = 1 then r.se_scatter end, r.df_scatter]] as errors,
        list_transform(errors, lambda test: {{ t_p_value('r.diff / nullif(test[1], 0)', 'test[2]') }}) as ps,
        list_transform(errors, lambda test: test[1] * {{ ref('t_quantile') }}(0.975, test[2])) as half_widths
    from ({{ with_variances('differences') }}) as r
)

select
    curves.benchmark,
    curves.protocol,
    curves.grader,
    curves.slice,
    curves.metric,
    curves.k,
    curves.n_steps,
    tests.first_step,
    tests.last_step,
    tests.first_value,
    tests.last_value,
    tests.is_monotone,
    tests.diff as fitted_change,
    coalesce(tests.errors[list_position(tests.half_widths, list_max(tests.half_widths))][1], tests.errors[1][1]) as se,
    {{ difference_interval('tests.diff', 'list_max(tests.half_widths)', 'false') }},
    greatest({{ p_value('own', 'tests', 'tests.ps[1]') }}, tests.ps[2]) as p_value,
    tests.n_questions,
    curves.n_seeds,
    curves.n_benchmarks,
    curves.is_paired,
    nullif(concat_ws(
        ' ',
        case
            when not tests.has_error then 'The figures give no standard errors.'
            when not curves.is_paired then 'The test is unpaired, from each checkpoint''s own standard error.'
        end,
        case
            when curves.n_seeds > 1 then null
            when curves.n_steps = 2 then 'With one seed and two checkpoints, this is about those two alone.'
            else 'With one seed, this allows for the checkpoints'' scatter, but can''t tell drift from learning.'
        end,
        curves.left_out
    ), '') as note
from tests
inner join ({{ checkpoint_curves('saved') }}) as curves on tests.curve_id = curves.curve_id
order by curves.benchmark, curves.protocol, curves.grader
