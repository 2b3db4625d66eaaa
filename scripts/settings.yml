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
  export: Where the marts are copied, or the report is written, after each build. An item can be just its `to`.
  export[].to: A PostgreSQL URL, a folder, or an `.html` file for the report.
  export[].questions: Whether to copy the question rows too.
  export[].format: Of the files in a folder.
  export[].schema_prefix: Goes before the names of the schemas in PostgreSQL. At most 58 bytes.
  export[].replace: Whether to overwrite another warehouse's export in PostgreSQL, as one that is rebuilt from nothing must.
  export[].title: Of the report.
  export[].cards: The runs that get a model card in the report. By default, up to four that have a parent and no child.
  export[].benchmarks: The columns of the report's opening table. By default, all.

Recognising a format:
  formats: Layouts of your own, which are asked about each file before ours. docs/adding-a-format.md is the guide.
  formats[].name: What `audit.files` calls the format.
  formats[].tool: The program that writes it.
  formats[].about: A description.
  formats[].kind: "`json` covers JSON, JSONL and Parquet. The cells of a `csv` file are text."
  formats[].has: Keys that the object, or its first row, has together.
  formats[].keyed_by: What every key of the object is like.
  formats[].path: >-
    The end of the file's path, less its suffix; the first that fits is used. Its named groups are members of `path`,
    and one such as `model` or `benchmark` gives that field. What it covers is left out of the run's name, except a
    group `name`.
  formats[].needs_path: Whether a file is of this format only if `path` fits.
  formats[].when: A further test of the file.
  formats[].companions: >-
    Other files that paths can begin with, each relative to this one and within its source. `{...}` holds a path. Of
    several, the first that exists is used, and with none it is null.
  formats[].unless: A test under which the file adds nothing, as where a companion has the same rows.

A format's evaluations:
  formats[].rows: >-
    Nested loops, outermost first: a name, and a path to an array or an object. `NAME_key` is the item's index or key.
    A lone path is named `row`.
  formats[].where: A test that a row must pass.
  formats[].model: The run. A part such as `checkpoint-100` is its step.
  formats[].weights: An object with the model's `revision`, `subfolder` or adapter, which join its name.
  formats[].config: The run without its seed.
  formats[].seed: The training seed.
  formats[].sample_seed: What tells apart files that add samples to one evaluation.
  formats[].step: The training step.
  formats[].benchmark: The benchmark.
  formats[].protocol: The whole protocol, in place of the next four.
  formats[].temperature: The temperature.
  formats[].shots: The number of shots.
  formats[].limit: A limit on the number of questions.
  formats[].variant: Anything else that belongs in the protocol.
  formats[].max_tokens: The cap on tokens.
  formats[].grader: The grader.
  formats[].higher_is_better: The direction of the score.
  formats[].recorded_at: An ISO date or a Unix time.
  formats[].settings: Settings by name. Each member of the object under `"*"`, or of a lone path, is one.
  formats[].defaults: Fixed values for the fields from `model` to `recorded_at`, where nothing else gives them.
  formats[].link: Files of one folder with the same link and grader are one result, such as samples and their figures.
  formats[].n_questions: How many questions there should be.
  formats[].n_samples: How many samples each should have.
  formats[].sizes: How many questions each benchmark has, where the file does not say.
  formats[].questions: A list of ids that there should be.
  formats[].if_absent: >-
    What a question or a sample that should be there and is not means. Under `partial`, each question has a file of its
    own. Where some ids stay unknown, the evaluation is never paired.
  formats[].every_k: Whether to store pass@k and pass^k at every k up to n.

A format's samples:
  formats[].question: The question's id. Without one, its text is used, or else the rows are never paired.
  formats[].text: The question's text, or its chat messages. Only a hash is kept.
  formats[].anonymous: Whether `question` is only a position, which pairs with nothing.
  formats[].sample: The sample's number. Without one, rows of the same question are its samples.
  formats[].verdict: The verdict or the score, or one for each of several graders.
  formats[].verdicts: Further values that a verdict can have, and the score of each.
  formats[].if_null: What a null or missing verdict means.
  formats[].errored: Whether the attempt broke down. A finding gives the mean without those that failed so.
  formats[].answer: The final answer, for maj@k.
  formats[].tokens: The tokens that the model wrote.
  formats[].truncated: Whether it hit the cap, or its stop reason.
  formats[].numbers: Numbers by name, such as `cost`, `latency` in seconds and `turns`.
  formats[].other_numbers: Whether the innermost row's other numbers are kept too. Without them, reading is quicker.
  formats[].labels: Labels of the question, by name.

A format's figures and curves:
  formats[].figures: >-
    Reported figures. Each has its own `rows` and `where`, and the format's paths from `model` to `n_samples` unless it
    gives others.
  formats[].figures[].value: The figure.
  formats[].figures[].name: Its name. `accuracy` and `pass@8` are reconciled with the samples, and unknown names stand.
  formats[].figures[].metric: What it is, such as `mean` or `group_mean`, whatever its name.
  formats[].figures[].se: Its standard error over questions.
  formats[].figures[].slice: The part of the benchmark that it is of.
  formats[].figures[].percent: Whether it is a percentage.
  formats[].figures[].rounding: How far rounding may have moved it.
  formats[].figures[].tentative: Whether it may be defined otherwise. Unless it agrees, it stands under its name.
  formats[].figures[].lone: Whether it adds to the evaluation's samples, whichever files those are in.
  formats[].curve: The entries of a training log, whose numbers are curves.
  formats[].curve_step: The key of an entry's step.
