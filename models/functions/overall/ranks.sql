with

sides as materialized (
    select
        s.*,
        row_number() over (order by s.name) as place,
        s.value is not null and s.has_usual_questions as is_ranked,
        round(case when s.higher_is_better then -s.value else s.value end, 12) as demerit,
        {{ seed_terms('s', 's.pool', 's.has_error') }} as terms
    from {{ ref('overall_sides') }}(benchmark, k, protocol) as s
    where s.is_last
    qualify case
        when count_if(is_ranked) over () <= {{ var('max_ranked_configs') }} then true
        else error('ranks tests every pair, and takes at most {{ var("max_ranked_configs") }} configurations.')
    end
),

ranked as (select * from sides where sides.is_ranked),

differences as ({{ average_differences('ranked') }}),

tests as materialized (
    select
        r.place_a,
        r.place_b,
        (r.diff > 0) = r.higher_is_better as is_a_ahead,
        {{ p_value('family', 'r') }} as p_family
    from ({{ with_variances('differences') }}) as r
),

outcomes as (
    select
        seen.place,
        count(*) filter (where seen.is_clear and not seen.is_ahead) as n_better,
        count(*) filter (where seen.is_clear and seen.is_ahead) as n_worse
    from (
        select
            unnest([r.place_a, r.place_b]) as place,
            unnest([r.is_a_ahead, not r.is_a_ahead]) as is_ahead,
            {{ is_significant('r.p_holm') }} as is_clear
        from ({{ with_holm('tests') }}) as r
    ) as seen
    group by seen.place
),

counted_sides as (
    select sides.*, outcomes.* exclude (place), count_if(sides.is_ranked) over () as n_ranked
    from sides
    left join outcomes on sides.place = outcomes.place
)

select
    s.name as config,
    s.value,
    case when s.is_ranked then cast(rank() over (order by not s.is_ranked, s.demerit) as integer) end as rank,
    case when s.is_ranked then cast(1 + coalesce(s.n_better, 0) as integer) end as rank_low,
    case when s.is_ranked then cast(s.n_ranked - coalesce(s.n_worse, 0) as integer) end as rank_high,
    rank_low = 1 as could_be_best,
    s.step,
    s.n_seeds,
    case
        when not s.is_ranked then null
        when s.pool is not null then 'pooled seeds'
        when s.n_seeds > 1 then 'own seeds'
        when s.has_error then 'this checkpoint'
        else 'no error'
    end as rests_on,
    case when s.is_reported then 'reported' when not s.is_reported then 'computed' end as basis,
    s.note
from counted_sides as s
order by rank, s.demerit, s.name
