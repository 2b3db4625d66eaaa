{#
    A query: one row per row of `clashes` (clash_id, folders) and folder in it, with the `qualifier`: those parts of the
    folder that not all the others have. Of them, `rarest_part` is the one that the fewest share.
#}
{% macro differing_parts(clashes) -%}
    select
        clash_id,
        folder,
        array_to_string(list_filter(string_split(folder, '/'), lambda p: list_contains(parts, p)), '/') as qualifier,
        rarest_part
    from (
        select
            clash_id,
            folder,
            list(part) as parts,
            arg_min(part, (n_sharing, part)) as rarest_part
        from (
            select
                *,
                count(distinct folder) over (partition by clash_id, part) as n_sharing
            from (
                select *, unnest(string_split(folder, '/')) as part
                from (select clash_id, unnest(folders) as folder, len(folders) as n_folders from {{ clashes }})
            )
        )
        where n_sharing < n_folders
        group by clash_id, folder
    )
{%- endmacro %}
