select
    case
        when p is not null then least(1e0, list_count(family) * list_min(list_transform(
            list_sort(family, 'asc', 'nulls last'),
            {{ fold_lambda('bh_p', 'bh_place') }} case when bh_p >= p then bh_p / bh_place end
        )))
    end as adjusted
