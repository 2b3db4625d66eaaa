{% materialization plain_view, default %}
    {% set relation = create_in_place('view', sql) %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
