{# Aggregates over the seeds of a group: n_seeds, mean, seed_variance (null for one seed), seed_min and seed_max. #}
{% macro seed_moments(x) -%}
    cast(count(*) as integer) as n_seeds,
    avg({{ x }}) as mean,
    case when min({{ x }}) = max({{ x }}) and count(*) > 1 then 0e0 else var_samp({{ x }}) end as seed_variance,
    min({{ x }}) as seed_min,
    max({{ x }}) as seed_max
{%- endmacro %}


{# Half the interval of a seed mean: the questions' half-width and Student's for the seeds, added in squares. #}
{% macro seed_half_width(t, seeds_share, questions_half_width='0') -%}
    sqrt(power({{ questions_half_width }}, 2) + {{ t }} * {{ t }} * {{ seeds_share }})
{%- endmacro %}


{#
    The seeds' share of the variance of a seed mean: B = max(v/S - r/(S Q), 0), where v is the variance of
    the seeds' values and r the residual mean square of the seed-by-question table.
#}
{% macro seeds_share(v, r, n_seeds, n_questions) -%}
    greatest({{ v }} / {{ n_seeds }} - {{ r }} / ({{ n_seeds }} * {{ n_questions }}), 0e0)
{%- endmacro %}


{#
    The residual mean square, divisor (S-1)(Q-1), from two variances over questions with divisor Q: the
    mean of the seeds' own, and that of the seed-averaged score.
#}
{% macro residual_mean_square(mean_variance, averaged_variance, n_seeds, n_questions) -%}
    (
        ({{ mean_variance }} - {{ averaged_variance }}) * {{ n_seeds }} * {{ n_questions }}
        / nullif(({{ n_seeds }} - 1) * ({{ n_questions }} - 1), 0)
    )
{%- endmacro %}
