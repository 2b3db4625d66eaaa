with

versions as (select * from {{ ref('int_versions_named') }}),

summaries as (select * from {{ ref('int_count_summaries') }}),

expectations as ({{ selectors('expectations', ', n_questions integer, n_samples integer') }}),

expected as (
    select
        versions.version_id,
        max(expectations.n_questions) as n_questions,
        max(expectations.n_samples) as n_samples
    from versions
    inner join expectations on {{ selects('expectations', 'versions') }}
    where versions.counts_part_id is not null
    group by versions.version_id
),

repeats as (
    select
        question_set_id,
        sum(n_rows - 1) as n_repeated,
        min(question) as question
    from {{ ref('int_question_sets') }}
    where n_rows > 1 and question is not null
    group by question_set_id
),

repeated_samples as (
    select
        part_id,
        sum(n_repeated_samples + coalesce(cast(has_two_texts as integer), 0)) as n_repeated,
        min(question) as question
    from {{ ref('all_sample_counts') }}
    where (n_repeated_samples > 0 or has_two_texts) and part_id in (select summaries.part_id from summaries)
    group by part_id
),

joined as (
    select
        versions.*,
        summaries.* exclude (part_id, fingerprint),
        coalesce(versions.contract = 'nltower', false) as is_nltower,
        versions.counts_part_id is not null as has_counts,
        nullif(concat_ws(
            ', ',
            case when versions.run is null then 'run' end,
            case when versions.benchmark is null then 'benchmark' end,
            case when is_nltower and versions.step is null then 'step' end,
            case when summaries.n_incomplete_rows > 0 then 'question, n or correct' end
        ), '') as missing_keys
    from versions
    left join summaries on versions.counts_part_id = summaries.part_id
)

select
    joined.version_id as subject_id,
    joined.counts_part_id,
    joined.run,
    joined.seed,
    joined.benchmark,
    joined.missing_keys,
    joined.n_samples,
    joined.least_correct,
    joined.least_wrong,
    joined.declared_questions,
    joined.declared_samples,
    joined.bare_run,
    joined.run_from_columns,
    usual_sets.part_id as usual_part_id,
    case when joined.has_counts then coalesce(joined.n_questions, 0) end as n_questions,
    coalesce(repeats.n_repeated, 0) + coalesce(repeated_samples.n_repeated, 0) as n_repeated,
    coalesce(repeats.question, repeated_samples.question) as repeated_question,
    -- Of the least and the most samples of a question, the one that is not as declared.
    case
        when joined.n_samples != coalesce(joined.declared_samples, expected.n_samples) then joined.n_samples
        else joined.max_samples
    end as odd_samples,
    expected.n_questions as expected_questions,
    expected.n_samples as expected_samples,
    {#- A blank where the contract wants a value is -1, which meets no contract. #}
    {%- for rule, type, observed in [
        ('n_questions', 'integer', 'coalesce(joined.declared_questions, joined.promised_questions)'),
        ('n_samples', 'integer', 'coalesce(joined.declared_samples, joined.promised_samples)'),
        ('temperature', 'double', 'joined.temperature'),
    ] %}
    case when joined.is_nltower then {{ contract_values(rule, type) }} end as contract_{{ rule }},
    coalesce({{ observed }}, -1) as stated_{{ rule }},
    {%- endfor %}
    case
        when joined.is_nltower and joined.start_run is not null and exists {{ contract_values('seed', 'varchar') }}
            then coalesce(joined.seed in {{ contract_values('seed', 'varchar') }}, false)
    end as is_known_seed,
    case
        when joined.is_nltower and exists {{ contract_values('test', 'varchar') }}
            then joined.benchmark in {{ contract_values('test', 'varchar') }}
    end as is_known_test,
    joined.question_set_id = usual_sets.question_set_id as has_usual_questions
from joined
left join expected on joined.version_id = expected.version_id
left join repeats on joined.question_set_id = repeats.question_set_id
left join repeated_samples on joined.counts_part_id = repeated_samples.part_id
left join {{ ref('benchmark_contract_sets') }} as usual_sets
    on joined.is_nltower and joined.benchmark = usual_sets.benchmark
