{# A size in a lower-case name, as in pythia-1.4b and bloom-1b7, with the mark before it and the one after. #}
{% macro size_pattern() -%}
    '(^|[^a-z0-9.])([0-9]+(?:\.[0-9]+)?)([mb])([0-9]?)($|[^a-z0-9])'
{%- endmacro %}


{# A label's value as a number, which may be written as 7B, 1.5e9, $0.25 or 1,500,000. Null if it is none. #}
{% macro quantity(text) -%}
    list_transform(
        [regexp_extract(
            replace(lower({{ text }}), ' ', ''),
            '^\$?(-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9.]+(?:e[-+]?[0-9]+)?)([kmbt]?)$',
            ['number', 'unit']
        )],
        lambda found: try_cast(replace(found.number, ',', '') as double)
        * power(1000, coalesce(list_position(['k', 'm', 'b', 't'], found.unit), 0))
    )[1]
{%- endmacro %}


{#
    What a row of table_cells is grouped by, given the text `attribute`: the value of that label, or else its
    benchmark, its name, its name less its size, or whether its name holds that word. `labels` is the row's map of them,
    and `label_names` lists all that there are.
#}
{% macro group_of(cell, attribute, labels, label_names) -%}
    case
        when list_contains({{ label_names }}, lower({{ attribute }}))
            then coalesce({{ labels }}[lower({{ attribute }})], 'no ' || {{ attribute }})
        when {{ attribute }} = 'benchmark' then {{ cell }}.label
        when {{ attribute }} = 'name' then {{ cell }}.name
        when {{ attribute }} = 'family'
            then trim(regexp_replace({{ cell }}.name, {{ size_pattern() }}, '\5', 'i'), '-_ ')
        when contains(lower({{ cell }}.name), lower({{ attribute }})) then {{ attribute }}
        else 'not ' || {{ attribute }}
    end
{%- endmacro %}
