-- C(n-c, k) / C(n, k) is symmetric in c and k, so the shorter product is taken. This is the twin of the
-- Python UDF, for clients that have no Python; a test holds the two together.
select
    case
        when not coalesce(c between 0 and n and k between 1 and n and k = floor(k), false) then null
        when c = 0 then 0e0
        when n - c < k or 1e0 * k * c > 38e0 * n then 1e0
        else
            1 - list_product(list_transform(
                range(cast(least(c, k) as bigint)),
                lambda nth_draw: 1 - 1e0 * greatest(c, k) / (n - nth_draw)
            ))
    end as chance
