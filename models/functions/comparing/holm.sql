select
    case
        when p is not null then least(1e0, list_max(list_transform(
            list_sort(family, 'desc', 'nulls last'),
            {{ fold_lambda('holm_p', 'holm_place') }} case when holm_p <= p then holm_place * holm_p end
        )))
    end as adjusted
