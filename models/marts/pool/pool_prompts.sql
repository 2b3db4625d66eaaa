with

problems as (
    select
        p.*,
        copies.problem is not null as is_contaminated
    from {{ ref('int_pool_problems') }} as p
    left join (select distinct source, problem from {{ ref('pool_contamination') }}) as copies
        on p.source = copies.source and p.problem = copies.problem
    where not p.is_benchmark
),

rates as (
    select distinct on (run, source, problem) *
    from {{ ref('stg_pool_pass_rates') }}
    where {{ is_sound("load_id || ':'", 'pool') }}
    order by run, source, problem, load_id
),

runs as (
    select distinct run from rates
    union all
    select null where not exists (select 1 from rates)
),

-- A pass rate with no source belongs to the one problem that has its id.
placed as (
    select
        rates.* replace (coalesce(rates.source, problems.source) as source),
        rates.source is null as is_source_guessed
    from rates
    left join problems on rates.problem = problems.problem and not problems.is_id_shared
    qualify row_number() over (
        partition by rates.run, coalesce(rates.source, problems.source), rates.problem order by is_source_guessed
    ) = 1
),

joined as (
    select
        coalesce(r.run, p.run) as run,
        coalesce(p.source, r.source) as source,
        coalesce(p.problem, r.problem) as problem,
        coalesce(p.level, r.level) as level,
        coalesce(p.subject, r.subject) as subject,
        r.n,
        r.correct,
        r.correct / r.n as pass_rate,
        r.mean_tokens,
        r.cap_rate,
        p.duplicate_of,
        p.is_contaminated,
        p.problem is null and exists (select 1 from problems) as lacks_text
    from (select * from problems cross join runs) as p
    full join placed as r on p.run = r.run and p.source = r.source and p.problem = r.problem
),

graded as (
    select
        *,
        case
            when is_contaminated then 'contaminated'
            when duplicate_of is not null then 'duplicate'
            when lacks_text then 'unknown_problem'
            when n is null then 'unlabelled'
            when correct = 0 then 'never_solved'
            when correct = n then 'always_solved'
            when
                pass_rate between {{ section_setting('pool', 'band_low', 'double') }} - 1e-9
                and {{ section_setting('pool', 'band_high', 'double') }} + 1e-9
                then 'band'
            else 'off_band'
        end as status,
        {{ section_setting('pool', 'group_size', 'integer') }} as group_size
    from joined
)

select
    run,
    source,
    problem,
    level,
    subject,
    n,
    correct,
    pass_rate,
    status,
    case
        when status = 'band' then pass_rate * (1 - pass_rate) + {{ section_setting('pool', 'weight_floor', 'double') }}
        else 0e0
    end as weight,
    {{ zero_variance_chance('n', 'correct', 'group_size') }} as zero_variance_chance,
    mean_tokens,
    cap_rate,
    duplicate_of
from graded
order by run, source, problem
