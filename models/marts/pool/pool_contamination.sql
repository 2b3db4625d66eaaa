select
    pool.source,
    pool.problem,
    test.source as benchmark,
    test.problem as question,
    matches.n_shared_ngrams,
    matches.similarity
from {{ ref('int_pool_matches') }} as matches
inner join {{ ref('int_pool_problems') }} as pool on matches.pool_id = pool.text_id and not pool.is_benchmark
inner join {{ ref('int_pool_problems') }} as test on matches.test_id = test.text_id and test.is_benchmark
order by
    matches.similarity desc nulls last, matches.n_shared_ngrams desc, pool.source, pool.problem, benchmark, question
