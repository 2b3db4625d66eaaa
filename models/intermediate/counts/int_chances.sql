-- One row per outcome and k: the exact chances, from the Python UDFs.
select
    n,
    correct,
    k,
    udf_pass_at_k(n, correct, k) as pass_at_k,
    udf_pass_all_k(n, correct, k) as pass_all_k
from (select n, correct, unnest(ks) as k from {{ ref('int_outcomes') }})
