{% materialization whole_table, default %}
    {% set relation = create_in_place('table', sql) %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
