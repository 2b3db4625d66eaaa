-- Newton's method on the log of the tail against the log of t, a concave curve that is nearly straight.
select
    case
        when p = 0.5 and df > 0 then 0e0
        when p > 0 and p < 1 and df > 0
            then sign(p - 0.5) * list_reduce(
                [sqrt(-2 * ln(2e0 * least(p, 1 - p))), 0e0, 0e0, 0e0, 0e0, 0e0, 0e0, 0e0],
                {{ fold_lambda('t_guess', 't_unused') }} t_guess * exp(list_transform(
                    [{{ ref('t_p_value') }}(t_guess, df)],
                    lambda t_tails: t_tails * ln(t_tails / (2e0 * least(p, 1 - p))) / (
                        2 * t_guess / sqrt(df * pi()) * exp(
                            lgamma(df / 2e0 + 0.5e0) - lgamma(df / 2e0)
                            - (df + 1) / 2e0 * ln(1 + t_guess * t_guess / df)
                        )
                    )
                )[1])
            )
    end as quantile
