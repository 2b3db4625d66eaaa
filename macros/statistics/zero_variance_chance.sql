{#
    The chance that `size` new samples are all right or all wrong, after `correct` of `n`. The pass rate is
    uncertain, so this is the beta-binomial chance under Jeffreys' prior, and not p^G + (1 - p)^G at c/n.
#}
{% macro zero_variance_chance(n, correct, size) -%}
    (
        {%- for seen in [correct, n ~ ' - ' ~ correct] %}
        exp(
            lgamma({{ seen }} + 0.5 + {{ size }}) - lgamma({{ seen }} + 0.5)
            + lgamma({{ n }} + 1) - lgamma({{ n }} + 1 + {{ size }})
        ){{ ' +' if loop.first }}
        {%- endfor %}
    )
{%- endmacro %}
