{# Aggregates over the seeds of a group: n_seeds, mean, seed_variance (null for one seed), seed_min and seed_max. #}
{% macro seed_moments(x) -%}
    cast(count(*) as integer) as n_seeds,
    avg({{ x }}) as mean,
    case when min({{ x }}) = max({{ x }}) and count(*) > 1 then 0e0 else var_samp({{ x }}) end as seed_variance,
    min({{ x }}) as seed_min,
    max({{ x }}) as seed_max
{%- endmacro %}


{#
    The columns ci_low and ci_high of a seed mean. `row` has value, is_rate, and how far the interval over questions
    reaches `below` and `above` it, if that is known. Student's interval for the seeds' share is added to each, in
    squares.
#}
{% macro seed_interval(row, t, share, name='ci') -%}
    {%- set seeds = 'power(' ~ t ~ ', 2) * ' ~ share -%}
    {{ limits(
        row ~ '.value - sqrt(coalesce(power(' ~ row ~ '.below, 2), 0) + ' ~ seeds ~ ')',
        row ~ '.value + sqrt(coalesce(power(' ~ row ~ '.above, 2), 0) + ' ~ seeds ~ ')',
        row ~ '.is_rate',
        name
    ) }}
{%- endmacro %}


{# The seeds' share of the variance of a seed mean: the variance of their values, less the noise in it. Null for one. #}
{% macro seeds_share(seed_variance, seed_noise, n_seeds) -%}
    case
        when {{ seed_variance }} > {{ seed_noise }} then ({{ seed_variance }} - {{ seed_noise }}) / {{ n_seeds }}
        when {{ seed_variance }} <= {{ seed_noise }} then 0e0
    end
{%- endmacro %}


{#
    The part of the seeds' variance that the error over questions already counts: the residual mean square of the
    seed-by-question table, over Q. It comes from two variances over questions with divisor Q: the mean of the seeds'
    own, and that of the seed-averaged score. 0 where it is unknown.
#}
{% macro seed_noise(mean_variance, averaged_variance, n_seeds, n_questions) -%}
    coalesce(
        ({{ mean_variance }} - {{ averaged_variance }}) * {{ n_seeds }}
        / nullif(({{ n_seeds }} - 1) * ({{ n_questions }} - 1e0), 0),
        0e0
    )
{%- endmacro %}
