{#
    dbt's own materializations build under a temporary name and swap, to protect readers. A build works
    on a private copy that nobody reads, so ours create in place, at half the cost a model.
#}
{% macro create_in_place(kind, query) %}
    {% set relation = this.incorporate(type=kind) %}
    {% if config.get('contract').enforced %}
        {% do assert_contract(query) %}
    {% endif %}
    {% call statement('main') %}
        create or replace {{ kind }} {{ relation }} as {{ without_catalog(query) }}
        ;
        {% if model.description %}
            comment on {{ kind }} {{ relation }} is {{ text_literal(model.description) }};
        {% endif %}
        {% for name, column in model.columns.items() %}
            comment on column {{ relation }}.{{ adapter.quote(name) }} is {{ text_literal(column.description) }};
        {% endfor %}
    {% endcall %}
    {{ return(relation) }}
{% endmacro %}


{# Fails unless the query has exactly the contract's columns, in its order and of its types. #}
{% macro assert_contract(query) %}
    {% set found, promised = [], [] %}
    {% for row in run_query('describe ' ~ query).rows %}
        {% do found.append(row[0] ~ ' ' ~ row[1] | lower) %}
    {% endfor %}
    {% for name, column in model.columns.items() %}
        {% do promised.append(name ~ ' ' ~ column.data_type | lower) %}
    {% endfor %}
    {% if found != promised %}
        {% do exceptions.raise_compiler_error(
            'The contract of ' ~ model.name ~ ' is broken. Promised: ' ~ promised ~ '. Found: ' ~ found
        ) %}
    {% endif %}
{% endmacro %}


{# A view or a function that named the catalog would break when the file is renamed. #}
{% macro without_catalog(query) %}
    {{ return(query | replace(adapter.quote(this.database) ~ '.', '')) }}
{% endmacro %}
