-- The small amount taken off keeps 0.55 * 100, which is a little over 55 as a double, from needing 56.
select
    case
        when coalesce(c between 0 and n and k between 1 and n and k = floor(k) and tau between 0 and 1, false)
            then least(1e0, coalesce(
                list_sum(list_transform(
                    range(cast(greatest(1, ceil(1e0 * tau * k - 1e-9), k - n + c) as bigint), least(c, k)::bigint + 1),
                    lambda n_right: exp(
                        {{ log_choose('c', 'n_right') }} + {{ log_choose('n - c', 'k - n_right') }}
                        - {{ log_choose('n', 'k') }}
                    )
                )),
                0e0
            ))
    end as chance
