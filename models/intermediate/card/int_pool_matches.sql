{{ config(materialized='incremental', pre_hook="{{ delete_missing('search_id', ref('int_pool_sets')) }}") }}

{%- set min_similarity = section_setting('contamination', 'min_similarity', 'double') -%}

with

files as (select * from {{ ref('int_pool_sets') }} where {{ is_new('search_id') }}),

texts as materialized (
    select
        is_benchmark,
        hash(words) as text_id,
        -- DuckDB's distance counts bytes, so every other character is stood for by one of ASCII.
        case
            when length(words) = strlen(words) then words
            else array_to_string(list_transform(
                string_split(regexp_replace(words, ' ?(\p{Han}) ?', '\1', 'g'), ''),
                lambda letter: case when unicode(letter) < 128 then letter else chr(33 + unicode(letter) % 94) end
            ), '')
        end as letters,
        strlen(letters) as size,
        list_transform(string_split(words, ' '), lambda word: hash(word)) as word_ids
    from (
        select distinct files.is_benchmark, texts.words
        from {{ ref('int_pool_texts') }} as texts
        inner join files on texts.load_id = files.load_id
        where texts.words != ''
    ) as distinct_texts
),

long_runs as not materialized (
    select is_benchmark, text_id, unnest({{ word_runs('word_ids', 'ngram_words') }}) as run_id
    from texts
),

telling_runs as (
    select text_id, run_id
    from (select distinct text_id, run_id from long_runs where is_benchmark)
    qualify
        count(*) over (partition by run_id)
        <= {{ section_setting('contamination', 'boilerplate_problems', 'integer') }}
),

overlapping as (
    select pool.text_id as pool_id, test.text_id as test_id, count(distinct pool.run_id) as n_shared_ngrams
    from long_runs as pool
    inner join telling_runs as test on pool.run_id = test.run_id
    where not pool.is_benchmark
    group by pool.text_id, test.text_id
),

-- One change can break every run of a short problem, so there single words count too. So does the whole text.
short_runs as not materialized (
    select
        is_benchmark,
        text_id,
        size,
        unnest(list_concat(
            {{ word_runs('word_ids', 'candidate_words') }},
            case when len(word_ids) < 16 then word_ids end,
            [text_id]
        )) as run_id
    from texts
),

test_runs as materialized (select distinct text_id, size, run_id from short_runs where is_benchmark),

pool_runs as materialized (
    select text_id, size, run_id
    from short_runs
    where not is_benchmark and run_id in (select test_runs.run_id from test_runs)
),

-- A benchmark problem's rarest runs name its candidates. This is what spares comparing every pair.
rare_runs as (
    select test_runs.*
    from test_runs
    inner join (select run_id, count(*) as n_uses from pool_runs group by run_id) as uses
        on test_runs.run_id = uses.run_id
    qualify
        sum(uses.n_uses) over (partition by test_runs.text_id order by uses.n_uses, uses.run_id)
        <= {{ section_setting('contamination', 'max_candidates', 'integer') }}
),

candidates as (
    select pool.text_id as pool_id, test.text_id as test_id
    from pool_runs as pool
    inner join rare_runs as test on pool.run_id = test.run_id

    union

    select pool_id, test_id from overlapping
),

pairs as (
    select
        candidates.*,
        pool.letters as pool_letters,
        test.letters as test_letters,
        greatest(pool.size, test.size) as size,
        abs(pool.size - test.size) as least_edits,
        floor(greatest(pool.size, test.size) * (1 - {{ min_similarity }}) + 1e-9)::integer as most_edits
    from candidates
    inner join texts as pool on candidates.pool_id = pool.text_id and not pool.is_benchmark
    inner join texts as test on candidates.test_id = test.text_id and test.is_benchmark
),

-- Texts within d edits have beginnings within 2d, which is a tenth of the work to rule out.
measured as materialized (
    select
        pool_id,
        test_id,
        size,
        most_edits,
        case
            when least_edits > most_edits then null
            when
                levenshtein(left(pool_letters, 3 * most_edits + 8), left(test_letters, 3 * most_edits + 8))
                <= 2 * most_edits
                then levenshtein(pool_letters, test_letters)
        end as edits
    from pairs
),

matches as (
    select
        measured.pool_id,
        measured.test_id,
        coalesce(overlapping.n_shared_ngrams, 0)::integer as n_shared_ngrams,
        case when measured.edits <= measured.most_edits then 1 - measured.edits / measured.size end as similarity
    from measured
    left join overlapping on measured.pool_id = overlapping.pool_id and measured.test_id = overlapping.test_id
    where overlapping.pool_id is not null or measured.edits <= measured.most_edits
)

-- A search that finds nothing still leaves a row, so that it is not made again.
select searches.search_id, matches.*
from (select distinct search_id from files) as searches
left join matches on true
