{# A list of the hashes of every run of `size` words, from the list of the words' hashes. #}
{% macro word_runs(hashes, size) -%}
    list_transform(range(len({{ hashes }}) - {{ size }} + 1), lambda i: hash({{ hashes }}[i + 1:i + {{ size }}]))
{%- endmacro %}
