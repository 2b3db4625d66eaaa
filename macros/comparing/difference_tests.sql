{#
    What one side's seeds add to a test, as a struct. `row` has value, is_rate, n_seeds, seed_variance and seed_noise.
    `share` is the variance that they add by themselves, and `spread` its term in Satterthwaite's degrees of freedom.
    The others are the same with the side's `pool`. One seed adds nothing, but without `has_error` there is no test.
#}
{% macro seed_terms(row, pool=none, has_error='true') -%}
    {
        'n_seeds': {{ row }}.n_seeds,
        'share': case
            when {{ row }}.n_seeds > 1
                then {{ seeds_share(row ~ '.seed_variance', row ~ '.seed_noise', row ~ '.n_seeds') }}
            when {{ has_error }} then 0e0
        end,
        'spread': coalesce(power({{ row }}.seed_variance / {{ row }}.n_seeds, 2) / nullif({{ row }}.n_seeds - 1, 0), 0),
        {%- if pool %}
        'pooled_share': {{ pooled_share(row, pool) }},
        'pooled_variance': {{ pooled_moment('seed_variance', row, pool) }} / {{ row }}.n_seeds,
        'pooled_df': {{ pooled_df(row ~ '.n_seeds', pool) }},
        'pool_df': {{ pool }}.df
        {%- else %}
        'pooled_share': null::double, 'pooled_variance': null::double, 'pooled_df': null::int, 'pool_df': null::int
        {%- endif %}
    }
{%- endmacro %}


{# The degrees of freedom that stand for a normal test, of errors that are taken as known. #}
{% macro normal_df() -%}
    1e8
{%- endmacro %}


{# Aggregates: v_items and df_items of a weighted sum of differences on separate questions. #}
{% macro summed_items(weight, v_items, df_items) -%}
    {%- set part = 'power(' ~ weight ~ ', 2) * ' ~ v_items -%}
    case when count({{ v_items }}) = count(*) then sum({{ part }}) end as v_items,
    coalesce(power(sum({{ part }}), 2) / nullif(sum(power({{ part }}, 2) / {{ df_items }}), 0), 1) as df_items
{%- endmacro %}


{#
    A query: the rows of `differences` (v_items, df_items, and the seed_terms `terms_a` and `terms_b`), with the
    variance and the degrees of freedom of two tests. Those are null where the variance is 0.

    `v_own` goes by the two sides' own seeds. `v_family` is for a family of tests, which relies on the far tail. Few
    seeds can agree by luck, and their degrees of freedom then jump. So it takes a side's pool, if it has one, and
    otherwise allows no more degrees of freedom than the seeds have.
#}
{% macro with_variances(differences) -%}
    select
        d.*,
        d.v_items + d.terms_a.share + d.terms_b.share as v_own,
        case
            when v_own > 1e-24 then greatest(
                1, power(v_own, 2) / (power(d.v_items, 2) / d.df_items + d.terms_a.spread + d.terms_b.spread)
            )
        end as df_own,
        d.v_items
        {%- for side in ['d.terms_a', 'd.terms_b'] %}
        + coalesce({{ side }}.pooled_share, {{ side }}.share)
        {%- endfor %} as v_family,
        case
            when v_family > 1e-24 then least(
                greatest(1, power(v_family, 2) / (
                    power(d.v_items, 2) / d.df_items
                    {%- for side in ['d.terms_a', 'd.terms_b'] %}
                    + coalesce(power({{ side }}.pooled_variance, 2) / {{ side }}.pooled_df, {{ side }}.spread)
                    {%- endfor %}
                    + coalesce(
                        2 * d.terms_a.pooled_variance * d.terms_b.pooled_variance
                        / least(d.terms_a.pool_df, d.terms_b.pool_df),
                        0
                    )
                )),
                case
                    when
                        (d.terms_a.n_seeds > 1 and d.terms_a.pool_df is null)
                        or (d.terms_b.n_seeds > 1 and d.terms_b.pool_df is null)
                        then d.terms_a.n_seeds + d.terms_b.n_seeds - 2
                end
            )
        end as df_family
    from {{ differences }} as d
{%- endmacro %}


{#
    The p-value of the test 'own' or 'family' for a row of with_variances that also has diff and p_signs. The signs are
    the evidence where nothing varies, and between two sets of single verdicts.
#}
{% macro p_value(test, row, student=none) -%}
    case
        when {{ row }}.v_{{ test }} <= 1e-24 then {{ row }}.p_signs
        when
            {{ row }}.p_signs is not null and {{ row }}.v_{{ test }} is not null
            and {{ row }}.terms_a.n_seeds + {{ row }}.terms_b.n_seeds = 2
            {%- if test == 'family' %}
            and coalesce({{ row }}.terms_a.pool_df, {{ row }}.terms_b.pool_df) is null
            {%- endif %}
            then {{ row }}.p_signs
        else {{ student or t_p_value(row ~ '.diff / sqrt(' ~ row ~ '.v_' ~ test ~ ')', row ~ '.df_' ~ test) }}
    end
{%- endmacro %}


{#
    A query: the rows of `differences`, which also have diff, p_signs and is_rate, with their tests and intervals.
    The pooled test is the family's, where both sides have a pool. A difference that does not vary has no interval.
#}
{% macro with_tests(differences) -%}
    with

    variances as materialized ({{ with_variances(differences) }}),

    -- A call of Student's t is slow to plan, so each is made once, on a list.
    tails as materialized (
        select
            v.*,
            list_transform(
                [[v.v_own, v.df_own], [v.v_family, v.df_family]],
                lambda test: {{ t_p_value('v.diff / sqrt(test[1])', 'test[2]') }}
            ) as ps,
            case
                when v.terms_a.pool_df is not null and v.terms_b.pool_df is not null
                    then least(v.terms_a.pool_df, v.terms_b.pool_df)
            end as pool_df,
            list_transform(
                [
                    [0.975e0, v.df_own],
                    [{{ var('power') }}::double, v.df_own],
                    [0.975e0, case when pool_df is not null then v.df_family end]
                ],
                lambda level: {{ ref('t_quantile') }}(level[1], level[2])
            ) as ts
        from variances as v
    )

    select
        tails.* exclude (ps, ts),
        sqrt(tails.v_own) as se,
        case when tails.df_own < {{ normal_df() }} / 10 then tails.df_own end as df,
        {{ difference_interval('tails.diff', 'tails.ts[1] * se', 'tails.is_rate') }},
        {{ p_value('own', 'tails', 'tails.ps[1]') }} as p_value,
        (tails.ts[1] + tails.ts[2]) * se as detectable_diff,
        {{ p_value('family', 'tails', 'tails.ps[2]') }} as p_family,
        case when tails.pool_df is not null then p_family end as p_pooled,
        {{ difference_interval('tails.diff', 'tails.ts[3] * sqrt(tails.v_family)', 'tails.is_rate', 'pooled_ci') }}
    from tails
{%- endmacro %}


{# A query's columns ci_low and ci_high for a difference, which for rates lies within [-1, 1]. #}
{% macro difference_interval(diff, half_width, is_rate, name='ci') -%}
    case
        when {{ is_rate }} and {{ diff }} - {{ half_width }} < -1 then -1e0
        else {{ diff }} - {{ half_width }}
    end as {{ name }}_low,
    case
        when {{ is_rate }} and {{ diff }} + {{ half_width }} > 1 then 1e0
        else {{ diff }} + {{ half_width }}
    end as {{ name }}_high
{%- endmacro %}


{#
    A query: the rows of `tests` with `p_holm`, Holm's adjustment of p_family within each `family`. `size` can make the
    family larger than its rows. The function `holm` takes a list for each row, which is too slow for thousands.
#}
{% macro with_holm(tests, family='true', size='n_tests') -%}
    select
        placed.*,
        case
            when placed.p_family is not null then least(
                1e0,
                max(placed.p_family * ({{ size }} - placed.n_smaller))
                over (partition by {{ family }} order by placed.p_family)
            )
        end as p_holm,
        cast({{ size }} as integer) as family_size
    from (
        select
            unadjusted.*,
            count(unadjusted.p_family) over (partition by {{ family }}) as n_tests,
            rank() over (partition by {{ family }} order by unadjusted.p_family) - 1 as n_smaller
        from {{ tests }} as unadjusted
    ) as placed
{%- endmacro %}
