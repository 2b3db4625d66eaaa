with

known as materialized (
    select c.name, bool_or(c.is_config) as is_config, list_sort(list(distinct c.step)) as steps
    from {{ ref('all_sides') }} as c
    group by c.name
),

entries as materialized (
    select
        given.*,
        case
            when known.name is null then try_cast(regexp_extract(given.entry, ':([0-9]+)$', 1) as bigint)
        end as asked_step,
        case when asked_step is null then given.entry else regexp_replace(given.entry, ':[0-9]+$', '') end as pattern
    from (
        select unnest(listed.every) as entry, generate_subscripts(listed.every, 1) as entry_place
        from (select coalesce({{ as_names('name_list') }}, ['*']) as every) as listed
    ) as given
    left join known on given.entry = known.name
),

matches as (
    select entries.*, known.name, known.steps, true as is_exact
    from entries
    inner join known on entries.pattern = known.name

    union all

    -- A name also matches without the settings that follow its @.
    select patterns.*, known.name, known.steps, false
    from (select * from entries where entries.pattern not in (select known.name from known)) as patterns
    inner join known
        on
            {{ name_matches('known.name', 'patterns.pattern') }}
            or {{ name_matches("split_part(known.name, '@', 1)", 'patterns.pattern') }}
    where known.is_config
)

select
    entries.*,
    matches.name,
    matches.is_exact,
    case
        when matches.name is null then format('No run or configuration is called {}.', entries.pattern)
        when not bool_or(list_contains(matches.steps, entries.asked_step)) over (partition by entries.entry_place)
            then format(
                '{} has no step {}. Its steps: {}.',
                matches.name,
                entries.asked_step,
                coalesce(nullif(array_to_string(matches.steps, ', '), ''), 'none')
            )
    end as fault
from entries
left join matches on entries.entry_place = matches.entry_place
