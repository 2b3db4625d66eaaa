{# A query: one row per estimate of `evaluations` and part that its samples came in. #}
{% macro tally_parts(evaluations) -%}
    select distinct
        e.estimate_id,
        e.ks,
        e.n_questions,
        e.max_samples,
        e.is_bounded,
        len(tallies.part_ids) as n_parts,
        unnest(tallies.part_ids) as part_id
    from {{ evaluations }} as e
    inner join {{ ref('int_tallies') }} as tallies on e.tally_id = tallies.tally_id
{%- endmacro %}
