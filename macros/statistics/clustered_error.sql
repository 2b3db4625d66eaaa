{#
    A query: for each `key` of `rows`, the mean of `x` and its standard error when the questions of one
    `cluster_id` are not independent: se^2 = G/(G-1) * sum((a cluster's sum of deviations)^2) / Q^2. Null for
    one cluster. `cluster_mean` counts each cluster once.
#}
{% macro clustered_error(rows, key, x) -%}
    select
        clusters.{{ key }},
        cast(count(*) as integer) as n_clusters,
        cast(sum(clusters.size) as integer) as n_questions,
        any_value(clusters.mean) as question_mean,
        avg(clusters.total / clusters.size) as cluster_mean,
        sqrt(sum(power(clusters.total - clusters.size * clusters.mean, 2)) * count(*) / nullif(count(*) - 1, 0))
        / sum(clusters.size) as se_clustered
    from (
        select
            member.{{ key }},
            count(*) as size,
            sum(member.{{ x }}) as total,
            sum(sum(member.{{ x }})) over (partition by member.{{ key }})
            / sum(count(*)) over (partition by member.{{ key }}) as mean
        from {{ rows }} as member
        group by member.{{ key }}, member.cluster_id
    ) as clusters
    group by clusters.{{ key }}
{%- endmacro %}
