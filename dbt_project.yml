name: evalhouse
profile: evalhouse
require-dbt-version: ">=1.11.0,<1.12.0"

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false

# A folder such as `icl` is a topic if there are raw tables named `icl_...`. While they are all empty, a
# build does not run its models, and creates the ones that have a contract as empty tables.
models:
  evalhouse:
    +materialized: table
    staging:
      +schema: staging
      +materialized: whole_table
    intermediate:
      +schema: intermediate
      +materialized: whole_table
    checks:
      +schema: checks
      +materialized: whole_table
    marts:
      +schema: marts
      +materialized: whole_table
      +contract: {enforced: true}
    audit:
      +schema: audit
      +materialized: whole_table
      +contract: {enforced: true}
    functions:
      +schema: main
      +materialized: stored_function

seeds:
  evalhouse:
    +schema: reference
