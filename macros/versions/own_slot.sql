{#
    A window: an attempt's slot among those with the same `keys`. It is empty for a whole evaluation, and for every draw
    beside a file that names no sampling seed, since that may already hold them.
#}
{% macro own_slot(keys) -%}
    case
        when slot like 'figure:%' then slot
        when bool_or(slot is null and counts_part_id is not null) over (partition by {{ keys }}) then ''
        else coalesce(slot, '')
    end
{%- endmacro %}
