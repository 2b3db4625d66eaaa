{{ config(materialized='view') }}

select hash('slices', benchmark) as fact_key, {{ set_hash('slice, hash(question)') }} as fact
from {{ ref('benchmark_slices') }}
group by benchmark

union all

select hash('contract', benchmark), question_set_id from {{ ref('benchmark_contract_sets') }}

union all

select hash('direction', benchmark, grader), 1 from {{ ref('benchmark_directions') }}

union all

select set_key, hash(n_usual) from {{ ref('benchmark_unusual_sets') }}

union all

select hash('suites', own.benchmark), {{ set_hash('members.suite, hash(members.benchmark)') }}
from {{ ref('benchmark_suites') }} as own
inner join {{ ref('benchmark_suites') }} as members on own.suite = members.suite
group by own.benchmark
