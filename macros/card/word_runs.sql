{#
    A list of the hashes of every run of words, from the list of the words' hashes. The run's length is the
    setting `contamination.<size>`. Its words are written out one by one, as slicing takes several times as long.
#}
{% macro word_runs(word_ids, size) -%}
    {%- set query = 'select ' ~ section_setting('contamination', size, 'integer') %}
    {%- set n = (run_query(query).rows[0][0] if execute else none) or 1 -%}
    list_transform(
        range(len({{ word_ids }}) - {{ n - 1 }}),
        lambda i: hash({% for at in range(n) %}{{ word_ids }}[i + {{ at + 1 }}]{{ ', ' if not loop.last }}{% endfor %})
    )
{%- endmacro %}
