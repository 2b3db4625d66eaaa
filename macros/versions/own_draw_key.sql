{#
    A window: a version's draw key among those with the same `keys`. It is empty for a whole evaluation, and for every
    draw beside a file that names no sampling seed, since that file may already hold them.
#}
{% macro own_draw_key(keys) -%}
    case
        when draw_key like 'figure:%' then draw_key
        when bool_or(draw_key is null and counts_part_id is not null) over (partition by {{ keys }}) then ''
        else coalesce(draw_key, '')
    end
{%- endmacro %}
