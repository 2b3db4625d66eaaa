{# The values of k at which some seeds are paired, as a list for Jinja. #}
{% macro paired_ks() %}
    {% set query %}
        select distinct k
        from (select {{ each_item('ks') }} as k from {{ ref('int_seed_groups') }} where is_paired) as lists
        order by k
    {% endset %}
    {{ return(run_query(query).columns[0].values() if execute else []) }}
{% endmacro %}
