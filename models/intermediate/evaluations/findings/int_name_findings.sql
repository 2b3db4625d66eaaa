with

versions as (select * from {{ ref('int_versions_named') }}),

published as (select * from {{ ref('int_published') }}),

-- A pattern that takes a step from the last part of the folder that differs, as `{config}_{step}` does of `Exp1_100`.
folders as (
    select
        run,
        concat(bare_run, origin_suffix, settings_suffix) as base_run,
        min(naming_file) as source_file,
        string_split(min(naming_file), '/') as parts,
        list_max(list_transform(string_split(substr(min(folder_suffix), 2), '/'), lambda p: list_position(parts, p)))
            as place,
        regexp_extract(parts[place], '^(.*?)([-_]?)([0-9]+)$', ['name', 'mark', 'step']) as numbered,
        array_to_string(parts[:place], '/') as folder
    from versions
    where folder_suffix is not null
    group by run, base_run
),

patterns as (
    select
        *,
        concat(
            case
                when count(distinct numbered.name) over base_run > 1 then '{config}'
                else numbered.name
            end,
            numbered.mark, '{step}', repeat('/*', len(parts) - place)
        ) as pattern,
        min(numbered.step) over base_run != ''
        and (min(numbered.name) over base_run != '' or max(numbered.name) over base_run = '') as is_numbered
    from folders
    window base_run as (partition by base_run)
),

settings as (
    select distinct settings_key, label, value from {{ ref('stg_part_settings') }}
    where not is_optional
),

unlike_seeds as (
    select seeds.config, settings.label
    from (
        select config, step, benchmark, protocol, grader, settings_key, count(*) over seeds as n_seeds
        from published
        where seed is not null and settings_key is not null
        window seeds as (partition by config, step, benchmark, protocol, grader)
        qualify min(settings_key) over seeds != max(settings_key) over seeds
    ) as seeds
    inner join settings on seeds.settings_key = settings.settings_key
    group by seeds.config, seeds.step, seeds.benchmark, seeds.protocol, seeds.grader, seeds.n_seeds, settings.label
    having count(*) < seeds.n_seeds or min(settings.value) != max(settings.value)
)

select
    'told_apart_by_folder' as rule,
    run,
    source_file,
    'Other folders hold other results under the same name and no step, so the folder was added to the name.'
        as message,
    case
        when is_numbered and count(distinct pattern) over (partition by base_run) = 1
            then format('If the folders are checkpoints, build their source with --pattern ''{}''.', pattern)
        else format('To name it, build {} with --set run=NAME, and --set step=N if it is a checkpoint.', folder)
    end as remedy
from patterns

union all by name

select
    'told_apart_by_folder' as rule,
    run,
    min(source_file) as source_file,
    format('Sources in several folders give the name {}, so the folder was added to it.', min(bare_config)) as message,
    'If they are one run, build each with the same --set run=NAME.' as remedy
from versions
where origin_suffix is not null
group by run

union all by name

select
    'told_apart_by_settings' as rule,
    config,
    min(source_file) as source_file,
    format('{} was evaluated under other settings too, so those that differ were added to the name.', min(bare_config))
        as message,
    'See marts.evaluation_settings. To drop one, list its full name under `exclude`.' as remedy
from versions
where settings_suffix is not null
group by config

union all by name

select
    'seeds_differ_in_settings' as rule,
    config,
    format('Its seeds are averaged although they differ in {}.', string_agg(distinct label, ', ' order by label))
        as message,
    'Evaluate them all in one way. See marts.evaluation_settings.' as remedy
from unlike_seeds
group by config

union all by name

select
    'seed_may_be_the_samplers' as rule,
    config,
    min(source_file) as source_file,
    format(
        'Its {} seeds are taken for training seeds, though they have one name, no step and one sample a question.',
        count(distinct seed)
    ) as message,
    'If one model was sampled several times, pass --column sample_seed=seed, which also gives pass@k.' as remedy
from published
where seed is not null
group by config
having
    count(distinct seed) > 1
    and bool_and(is_seed_doubtful is true and step is null and max_samples = 1 and run != given_run)

union all by name

select
    'excluded' as rule,
    run,
    format('{} results are left out: {}', count(*), exclusion_reason) as message,
    'Take the entry out of `exclude` to bring them back.' as remedy
from versions
where exclusion_reason is not null
group by run, exclusion_reason

union all by name

select
    'missing_seed' as rule,
    config,
    format(
        'At {} of its checkpoints and benchmarks, not all {} seeds have a result, so the seed mean is null.',
        count(distinct hash(step, benchmark)), max(n_seeds_expected)
    ) as message,
    'Evaluate the missing seeds, or use partial_value knowingly.' as remedy
from {{ ref('int_seed_groups') }}
where n_members < n_seeds_expected
group by config
