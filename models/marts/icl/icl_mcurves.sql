{{ config(materialized='view') }}

select arm, size, tokens, suite, task, m, seed, value, chance, n_trials, coalesce(label, task) as label, basis
from {{ ref('int_icl_points') }}
where kind = 'mcurves' and value is not null
