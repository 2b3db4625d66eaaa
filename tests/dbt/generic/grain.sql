{# Fails with the keys that more than one row has. With `in_scope`, it looks only at the rows that were just merged. #}
{% test grain(model, columns, in_scope=false) %}
    with hashed as not materialized (
        select *, hash({{ columns | join(', ') }}) as key_hash from {{ model }}
        {% if in_scope %}where {{ is_just_merged('config') }}{% endif %}
    )

    select {{ columns | join(', ') }}
    from hashed
    -- Grouping on one number first is several times quicker than on the key's text.
    where key_hash in (select key_hash from hashed group by key_hash having count(*) > 1)
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}
