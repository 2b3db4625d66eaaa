{#
    A query: the differences between rows of averaged_sides in one column, ready for with_variances. `sides` also has
    a unique `place`, its seed_terms as `terms`, and `higher_is_better`. Each is set against every later one, or with
    `against_references` against each that has `is_reference`.
#}
{% macro average_differences(sides, against_references=false) -%}
    {%- set pairing = 'other.is_reference' if against_references else 'one.place < other.place' -%}
    with

    parts as materialized (
        select
            s.place,
            s.column_id,
            {{ 's.is_reference' if against_references else 'true' }} as is_reference,
            unnest(s.parts, recursive := true)
        from {{ sides }} as s
    ),

    -- A benchmark can be in several columns, and its questions are read once.
    distinct_parts as materialized (
        select
            p.side_id, p.benchmark, p.metric, p.k, p.is_pairable,
            min(p.place) as place,
            bool_or(p.is_reference) as is_reference
        from parts as p
        group by p.side_id, p.benchmark, p.metric, p.k, p.is_pairable
    ),

    sums_of_squares as materialized ({{ squared_differences('distinct_parts', pairing) }}),

    -- One row per pair and benchmark. It is paired where both have rows for the same questions.
    part_differences as (
        select
            one.place as place_a,
            other.place as place_b,
            one.weight,
            coalesce(paired.diff, one.value - other.value) as diff,
            coalesce(paired.v_items, {{ unpaired_variance('one', 'other') }}) as v_items,
            coalesce(paired.n_questions - 1, {{ normal_df() }}) as df_items,
            paired.n_changed,
            paired.n_fewer
        from parts as one
        inner join parts as other
            on one.column_id = other.column_id and one.benchmark = other.benchmark and {{ pairing }}
        left join sums_of_squares as paired on one.side_id = paired.a_id and other.side_id = paired.b_id
    ),

    pairs as materialized (
        select
            d.place_a,
            d.place_b,
            sum(d.weight * d.diff) as diff,
            {{ summed_items('d.weight', 'd.v_items', 'd.df_items') }},
            case when count(*) = 1 then min(d.n_changed) end as n_changed,
            min(d.n_fewer) as n_fewer
        from part_differences as d
        group by d.place_a, d.place_b
    ),

    signs as (
        select counted.*, {{ sign_test('(counted.n_changed - counted.n_fewer)', 'counted.n_fewer') }} as p_signs
        from (select distinct pairs.n_changed, pairs.n_fewer from pairs where pairs.n_changed is not null) as counted
    )

    select pairs.*, signs.p_signs, one.terms as terms_a, other.terms as terms_b, one.higher_is_better, one.is_rate
    from pairs
    inner join {{ sides }} as one on pairs.place_a = one.place
    inner join {{ sides }} as other on pairs.place_b = other.place
    left join signs on pairs.n_changed = signs.n_changed and pairs.n_fewer = signs.n_fewer
{%- endmacro %}
