{#
    A DuckDB macro, stored in the file so that any client can call it. `meta.parameters` is its parameter
    list. The model is a query: a table function's rows, or with `meta.is_scalar` one `select <value> as x`.
#}
{% materialization stored_function, default %}
    {% set meta = config.get('meta') %}
    {% set name = this.include(database=false) %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        create or replace macro {{ name }}({{ meta.parameters }}) as
        {% if meta.get('is_scalar') %}
            {# Unwrapped, because a subquery can't be called from within a lambda. #}
            {{ modules.re.fullmatch('(?s).*?^select\\b(.*)\\bas \\w+\\s*', sql, modules.re.MULTILINE)[1] }};
            comment on macro {{ name }} is {{ text_literal(model.description) }}
        {% else %}
            table {{ sql }}
            ;
            comment on macro table {{ name }} is {{ text_literal(model.description) }}
        {% endif %}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': []}) }}
{% endmaterialization %}
