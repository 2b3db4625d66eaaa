{#
    A query: each subject of `rows` (subject_id, load_id, the keys, value) that gives another value for some
    keys than a file read before it. `contradiction` names that file, and the last of the keys.
#}
{% macro contradictions(rows, keys) -%}
    select
        later.subject_id,
        min(concat('another for ', later.{{ keys[-1] }}, ' in ', loads.path)) as contradiction
    from {{ rows }} as later
    inner join {{ rows }} as earlier on {{ same('later', 'earlier', keys) }}
    inner join {{ source('raw', 'loads') }} as loads on earlier.load_id = loads.load_id
    where later.load_id > earlier.load_id and later.value != earlier.value
    group by later.subject_id
{%- endmacro %}
