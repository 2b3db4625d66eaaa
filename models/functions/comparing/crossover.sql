{%- set significance = var('significance_level') -%}

with

curves as (
    select
        named.* exclude (place),
        least(one.n_samples, other.n_samples) as n
    from ({{ named_comparisons() }}) as named
    inner join {{ ref('all_sides') }} as one on named.a_id = one.side_id
    inner join {{ ref('all_sides') }} as other on named.b_id = other.side_id
    where {{ is_pairable('one', "'pass@k'", 1) }} and {{ is_pairable('other', "'pass@k'", 1) }}
),

-- Every k up to 64, then eight for each doubling.
wanted as materialized (
    select
        curves.*,
        'pass@k' as metric,
        cast(grid.k as integer) as k,
        hash(curves.a_id, grid.k) as comparison_id,
        row_number() over (partition by curves.a_id order by grid.k) as place
    from curves
    inner join (
        select unnest(range(1, 64)) as k
        union
        select round(power(2, unnest(range(48, 161)) / 8))
        union
        select longest.n from curves as longest
    ) as grid on grid.k <= curves.n
),

sides_asked as ({{ sides_asked_of('wanted') }}),

cells as materialized ({{ side_cells('sides_asked') }}),

differences as materialized (
    select wanted.a_id, wanted.place, q.item, q.d
    from ({{ paired_questions('cells') }}) as q
    inner join wanted on q.comparison_id = wanted.comparison_id
    where q.is_matched
),

-- Neighbouring k are nearly the same test. The angles between them add up to the length of a curve,
-- and Hotelling's tube formula turns that length into a level for each k that keeps 5% for all.
angles as (
    select
        here.a_id,
        corr(here.d, next_.d) as correlation,
        case when isfinite(correlation) then acos(greatest(-1, least(1, correlation))) else 0 end as angle
    from differences as here
    inner join differences as next_
        on here.a_id = next_.a_id and here.item = next_.item and here.place + 1 = next_.place
    group by here.a_id, here.place
),

tubes as (
    select
        angles.a_id,
        count(*) + 1 as n_ks,
        sqrt(2 * ln((sqrt(2 / pi()) / {{ z() }} + sum(angles.angle) / pi()) / {{ significance }})) as height
    from angles
    group by angles.a_id
),

levels as materialized (
    select tubes.a_id, greatest({{ ref('t_p_value') }}(tubes.height, 1e6), {{ significance }} / tubes.n_ks) as alpha
    from tubes
),

tests as (
    select r.*, {{ seed_terms('r.seeds_a') }} as terms_a, {{ seed_terms('r.seeds_b') }} as terms_b
    from ({{ paired_differences('cells') }}) as r
),

widths as materialized (
    select
        wanted.a_id,
        wanted.k,
        one.benchmark,
        one.protocol,
        one.grader,
        one.higher_is_better,
        one.step as step_a,
        other.step as step_b,
        r.seeds_a.value as value_a,
        r.seeds_b.value as value_b,
        r.diff,
        sqrt(r.v_own) as se,
        1 - coalesce(levels.alpha, {{ significance }}) / 2 as level,
        se * {{ ref('t_quantile') }}(level, r.df_own) as width
    from wanted
    inner join {{ ref('all_sides') }} as one on wanted.a_id = one.side_id
    inner join {{ ref('all_sides') }} as other on wanted.b_id = other.side_id
    left join ({{ with_variances('tests') }}) as r on wanted.comparison_id = r.comparison_id
    left join levels on wanted.a_id = levels.a_id
),

bands as (
    select widths.*, {{ difference_interval('widths.diff', 'widths.width', 'true') }}
    from widths
)

select
    bands.benchmark,
    bands.protocol,
    bands.grader,
    bands.step_a,
    bands.step_b,
    bands.k,
    bands.value_a,
    bands.value_b,
    bands.diff,
    bands.se,
    bands.ci_low as band_low,
    bands.ci_high as band_high,
    case
        when bands.ci_low > 0 or bands.ci_high < 0
            then cast(case when (bands.ci_low > 0) = bands.higher_is_better then a else b end as varchar)
    end as ahead,
    min(bands.diff) over curve < 0 and max(bands.diff) over curve > 0 as seems_to_cross,
    coalesce(min(bands.ci_high) over curve < 0 and max(bands.ci_low) over curve > 0, false) as is_crossing
from bands
window curve as (partition by bands.a_id)
order by bands.benchmark, bands.protocol, bands.grader, bands.k
