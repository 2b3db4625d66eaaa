name: evalhouse
profile: evalhouse
require-dbt-version: ">=1.12.0,<1.13.0"

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  cache_selected_only: true

vars:
  # The scores that a question gets from n samples, c of them correct, at each k. Each lies within [0, 1], and is 0
  # where c is. `sql` serves the stored functions. `udf` is its exact twin in Python, if it has one.
  question_metrics:
    pass@k: {sql: "pass_at_k({n}, {c}, {k})", udf: udf_pass_at_k}
    pass^k: {sql: "1 - pass_at_k({n}, {n} - {c}, {k})", udf: udf_pass_all_k}
  # A p-value below this is significant. Intervals are at 95% whatever it is.
  significance_level: 0.05
  # How often a test must see a difference, for that to be called detectable.
  power: 0.8
  # Seed variance is pooled where this many configurations have several seeds. The pool then counts as pool_weight more
  # seeds of each, and is called rough below rough_pool_df degrees of freedom.
  min_pool_configs: 3
  pool_weight: 3
  rough_pool_df: 12
  # With fewer models than this, question_quality would miss most bad questions, and flags none.
  min_quality_models: 20
  # `ranks` tests every pair, so it refuses more configurations than this.
  max_ranked_configs: 5000
  # A judge that agrees with itself less often than this, when the order is swapped, gets a finding.
  min_order_agreement: 0.6
  # Two counts of tokens within this share of each other are the same amount of training.
  token_tolerance: 0.02
  # maj@k is left out above this, as the work for one question grows with the cube of its samples.
  max_majority_samples: 256
  # A run takes no further family once it has this many parts, which bounds its memory.
  batch_parts: "{{ env_var('EVALHOUSE_BATCH_PARTS', 25000) }}"
  # The leaderboard's tests are run for about this many question counts at a time, for the same reason.
  batch_questions: "{{ env_var('EVALHOUSE_BATCH_QUESTIONS', 1000000) }}"

models:
  evalhouse:
    +materialized: table
    staging:
      +schema: staging
      +materialized: view
    scope:
      +schema: scope
      +materialized: replaced_table
      # The database `work` lasts for one build, and is not published.
      families: {+database: work}
    intermediate:
      +schema: intermediate
      +materialized: replaced_table
      evaluations: {+database: work}
    checks:
      +schema: checks
      +materialized: replaced_table
      evaluations: {+database: work}
    merged: &merged
      +schema: merged
      +materialized: incremental
      +incremental_strategy: append
      +pre-hook: "{{ delete_outdated_families() }}"
    benchmarks:
      +schema: merged
      +materialized: replaced_table
    marts:
      +schema: marts
      +materialized: replaced_table
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
      scores: {<<: *merged, +schema: marts, +on_schema_change: fail}
    audit:
      +schema: audit
      +materialized: view
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
    report:
      +schema: report
      +materialized: view
    functions:
      +schema: main
      +materialized: stored_function

seeds:
  evalhouse:
    +schema: reference
