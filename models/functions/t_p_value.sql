-- With a = df/2 and u = a ln(1 + t^2/df), the two tails are
--     exp(-u) / (a B(a, 1/2)) times the integral over w > 0 of exp(-w) / sqrt(1 - exp(-(u + w)/a)).
-- The trapezoid rule, after w = exp(s - exp(-s)), gives that to about 1e-9 of its size at any df.
-- 1 / (1 - exp(-y)) is written 1/2 + 1/(2 tanh(y/2)), which keeps its digits when y is small.
-- The nodes are one string, as each call would otherwise plan 126 constants.
{%- set nodes = [] %}
{%- for i in range(-32, 31) %}
    {%- set e = 2.718281828459045 %}
    {%- set w = e ** (i / 8 - e ** (-i / 8)) %}
    {%- do nodes.append("[%.17e, %.17e]" % (w, w * (1 + e ** (-i / 8)) * e ** (-w) / 8)) %}
{%- endfor %}
select
    case
        when t = 0 and df > 0 then 1e0
        when t != 0 and df > 0
            then least(
                1e0,
                exp(lgamma(df / 2e0 + 0.5e0) - lgamma(df / 2e0 + 1) - df / 2e0 * ln(1 + 1e0 * t * t / df)) / sqrt(pi())
                * list_sum(list_transform(
                    cast('[{{ nodes | join(', ') }}]' as double[][]),
                    lambda t_node: t_node[2] * sqrt(0.5e0 + 0.5e0 / tanh(ln(1 + 1e0 * t * t / df) / 2 + t_node[1] / df))
                ))
            )
    end as p_value
