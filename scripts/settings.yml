# What each key of evalhouse.yml means, under the headings of docs/settings.md. Types and defaults come from the code.
Sources:
  sources: Files, folders, globs or Hub data sets to read. An item can be just its path.
  sources[].path: Relative to this file. Where sources overlap, the longer path gives the options.
  sources[].set: Fields that the files do not give, as for `--set`.
  sources[].pattern: Fields to take from each file's path, as for `--pattern`.
  sources[].column: The column that plays each role, as for `--column`.

What is published:
  k: Values of k to store, beside the powers of two and n.
  expected_seeds: The training seeds of each configuration. A seed mean is null until it has them all.
  max_cap_rate: The share of samples cut off at the token cap above which there is a finding.
  expectations: The size that evaluations must have. One of another size is rejected.
  expectations[].run: &run The runs that it applies to; `*` and `?` are wildcards. Left out, it matches all.
  expectations[].config: &config Likewise, the configurations.
  expectations[].benchmark: &benchmark Likewise, the benchmarks.
  expectations[].step: &step The one step that it applies to.
  expectations[].n_questions: The number of questions.
  expectations[].n_samples: The number of samples of each question.
  exclude: Evaluations to keep out of the marts.
  exclude[].run: *run
  exclude[].config: *config
  exclude[].benchmark: *benchmark
  exclude[].step: *step
  exclude[].reason: Why they are left out.
  pool_reruns: Evaluations whose versions count as more samples, where the latest would replace the others.
  pool_reruns[].run: *run
  pool_reruns[].config: *config
  pool_reruns[].benchmark: *benchmark
  pool_reruns[].step: *step

Benchmarks:
  benchmarks: What the files do not say of each benchmark, or say wrongly.
  benchmarks.NAME.aliases: Its other names. Results under those take this one, which is the one for `exclude` too.
  benchmarks.NAME.protocol: Its headline protocol, or `unknown`. The default is the one that most configurations have.
  benchmarks.NAME.grader: Likewise, its headline grader.
  benchmarks.NAME.n_questions: Its size. A reported rate that gives none then has an interval, and can be tested.
  benchmarks.NAME.higher_is_better: Its direction, for `grader` if that is given and otherwise for every grader.
  benchmarks.NAME.label: Its `label` in `marts.benchmarks`.

Slices, suites and lineage:
  slices: Named sets of questions. A question is in one if it has one of the listed values of every listed label.
  max_slices_per_label: A question label with at most this many values gives a slice for each.
  suites: Named sets of benchmarks that are scored as one. `*` and `?` are wildcards.
  lineage: Each run or configuration, and the one that it was trained from.

The prompt pool:
  pool: How training prompts are chosen from their pass rates.
  pool.band_low: The lowest pass rate that is drawn by weight.
  pool.band_high: The highest.
  pool.weight_floor: Added to the weight p(1 - p).
  pool.never_solved_share: The share of each step that is drawn from never-solved problems.
  pool.source_caps: The most that each source may have of a schedule, as a share.
  pool.group_size: The samples of a prompt in training, for the chance of a group with no variance.
  contamination: When a problem of the pool counts as a copy of a benchmark's.
  contamination.benchmarks: Names of files of problems that are benchmarks.
  contamination.ngram_words: A shared run of this many words marks a copy.
  contamination.min_similarity: So does a Levenshtein similarity of at least this.
  contamination.boilerplate_problems: A run of words that more benchmark problems have is ignored.
  contamination.candidate_words: Similarity is measured only between problems that share a run this long.
  contamination.max_candidates: The most problems of the pool that one benchmark problem is measured against.

Building and exporting:
  project: A folder of your own dbt models, and of seeds that replace those of the same name.
  memory_limit: DuckDB's memory limit during a build.
  engine: What runs the models that scan question rows.
  spark: Used when `engine` is `spark`.
  spark.master: Spark's master URL.
  spark.min_rows: A Parquet file with fewer question rows is read without Spark.
  export: Where the marts are copied after each build. An item can be just its `to`.
  export[].to: A PostgreSQL URL or a folder.
  export[].questions: Whether to copy the question rows too.
  export[].format: Of the files in a folder.
  export[].schema_prefix: Goes before the names of the schemas in PostgreSQL. At most 58 bytes.
  export[].replace: Whether to overwrite another warehouse's export in PostgreSQL, as one that is rebuilt from nothing must.
