# The Superset dashboard. Its SQL runs on both DuckDB and PostgreSQL; {marts} and {audit} are the schemas.
# A line chart has `x` and `series`, and draws the column `value`. Any other chart is a table.
charts:
  - title: Learning curves (mean over seeds)
    x: step
    series: config
    sql: |
      select concat_ws(', ', benchmark, protocol, grader) as test, config, step, value
      from {marts}.seed_means
      where metric = 'mean' and step is not null and value is not null

  - title: pass@k at the last complete step
    x: k
    is_categorical: true
    series: line
    sql: |
      select concat_ws(', ', benchmark, protocol, grader) as test,
          concat(config, ' (' || note || ')') as line, config, k, value
      from {marts}.latest_scores
      where metric = 'pass@k' and value is not null

  - title: Leaderboard, with 95% intervals
    order: rank
    hide: [test]
    sql: |
      select concat_ws(', ', benchmark, protocol, grader) as test,
          rank, config, step, n_seeds, n_questions, value, ci_low, ci_high, is_tied_with_leader as tied, note
      from {marts}.leaderboard

  - title: In-context learning by size, at the last checkpoint
    x: parameters
    is_categorical: true
    series: arm
    sql: |
      select suite, arm, n_params as parameters, value
      from (select *, rank() over (partition by suite, arm, size order by tokens desc) as age from {marts}.icl_summary) as s
      where age = 1 and n_params is not null

  - title: Rejections
    order: file
    sql: |
      select regexp_replace(source_file, '^.*/([^/]+/[^/]+)$', '\1') as file, location, expected, observed, remedy
      from {audit}.rejections

  - title: Findings
    order: rule
    sql: select rule, coalesce(run, config) as run, message from {audit}.findings

  - title: Files
    order: status
    sql: select status, format, count(*) as n_files from {audit}.files group by status, format

  - title: Builds
    order: started_at
    is_descending: true
    sql: select started_at, outcome, changes, n_files_read, n_rejections from {audit}.builds

# Each applies to the charts that have its column. One with `is_single` starts at its most common value.
filters:
  - {title: Benchmark, column: test, is_single: true, values_from: "Leaderboard, with 95% intervals"}
  - {title: Configuration, column: config, values_from: "Leaderboard, with 95% intervals"}
  - {title: ICL suite, column: suite, is_single: true, values_from: "In-context learning by size, at the last checkpoint"}
