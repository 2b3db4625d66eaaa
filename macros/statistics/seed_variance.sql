{#
    The seeds' share of the variance of a seed mean: B = max(v/S - r/(S Q), 0), where v is the variance of
    the seeds' values and r the residual mean square of the seed-by-question table.
#}
{% macro seed_variance(v, r, n_seeds, n_questions) -%}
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
