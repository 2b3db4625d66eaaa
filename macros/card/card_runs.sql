{#
    A query: the runs on a card, oldest first, from the parameters `names` and `baseline`. The base is the oldest
    ancestor; a run with none takes the first that was named.
#}
{% macro card_runs() -%}
    with recursive

    -- Each line runs from an ancestor down to a named run.
    lines as (
        select [unnest(names::varchar[])] as line

        union all

        select list_prepend(parents.parent, lines.line)
        from lines
        inner join {{ ref('run_parents') }} as parents on lines.line[1] = parents.child
        where not list_contains(lines.line, parents.parent)
    ),

    members as (
        select
            unnest(longest.line) as name,
            generate_subscripts(longest.line, 1) as generation,
            longest.line
        from (select arg_max(lines.line, len(lines.line)) as line from lines group by lines.line[-1]) as longest

        union all

        select baseline::varchar, 0, [baseline::varchar] where baseline is not null
    )

    select
        members.name,
        list_contains(names::varchar[], members.name) as is_named,
        min(case when members.generation > 1 then members.line[members.generation - 1] end) as parent,
        nullif(
            coalesce(
                baseline::varchar,
                min(case when members.generation > 1 then members.line[1] end),
                case when is_named and not bool_or(len(members.line) > 1) then (names::varchar[])[1] end
            ),
            members.name
        ) as base,
        bool_or(members.generation > 1 and coalesce(members.line[1] = baseline::varchar, true))
            as is_base_an_ancestor,
        cast(row_number() over (
            order by min((
                case when members.generation > 0 then list_position(names::varchar[], members.line[-1]) else 0 end,
                members.generation
            ))
        ) as integer) as run_place
    from members
    group by members.name
{%- endmacro %}
