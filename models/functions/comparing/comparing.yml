models:
  - name: compare
    description: >-
      Two configurations or runs, paired by question and allowing for seeds. One row per shared benchmark,
      protocol and grader; diff is a - b.
    config:
      meta:
        parameters: >-
          a, b, k := 1, step_a := null, step_b := null, benchmark := null, protocol := null, protocol_a :=
          null, protocol_b := null, slice := null, metric := null, cluster := null
  - name: compare_questions
    description: >-
      The questions behind compare, each as gained, lost, same or unmatched.
    config:
      meta:
        parameters: >-
          a, b, k := 1, step_a := null, step_b := null, benchmark := null, protocol := null, protocol_a :=
          null, protocol_b := null, slice := null, metric := null
  - name: crossover
    description: >-
      The difference of two pass@k curves at each k, with a 95% band that holds for all k at once.
    config:
      meta:
        parameters: >-
          a, b, step_a := null, step_b := null, benchmark := null, protocol := null, protocol_a := null,
          protocol_b := null, slice := null
  - name: leaderboard_at
    description: >-
      The columns of marts.leaderboard at any stored k.
    config:
      meta:
        parameters: "k, benchmark := null, metric := null"
  - name: matched
    description: >-
      Compares the configurations that differ in this run label and agree on all others that are not ignored.
    config:
      meta:
        parameters: >-
          label, k := 1, baseline := null, ignoring := ['group', 'note', 'parent', 'base'], benchmark := null,
          slice := null, metric := null
  - name: matched_pairs
    description: Internal. The rows of matched for each label and baseline in a list, so that they are planned once.
    config:
      meta:
        parameters: >-
          request_list, ignoring := ['group', 'note', 'parent', 'base'], benchmark := null, k := 1, slice := null,
          metric := null
  - name: trend
    description: >-
      The change along a straight line through the checkpoints of a configuration or run, with its test.
      `benchmark := 'overall'` or a list of `benchmarks` takes their average.
    config:
      meta:
        parameters: "name, k := 1, benchmark := null, slice := null, metric := null, benchmarks := null"
  - name: best_checkpoint
    description: >-
      The best checkpoint, and what picking the best is worth on questions that had no part in the pick.
      It takes an average as trend does.
    config:
      meta:
        parameters: "name, k := 1, benchmark := null, slice := null, metric := null, benchmarks := null"
  - name: holm
    description: >-
      Holm's adjustment of a p-value, given the list of all the p-values of its family. Nulls do not count.
    config:
      meta:
        parameters: "p, family"
        is_scalar: true
  - name: benjamini_hochberg
    description: >-
      The Benjamini-Hochberg adjustment of a p-value, given the list of all the p-values of its family.
    config:
      meta:
        parameters: "p, family"
        is_scalar: true
  - name: is_significant
    description: Whether a p-value is below the level that every verdict uses, 0.05.
    config: {meta: {parameters: p, is_scalar: true}}
  - name: ranked_sides
    description: Internal. Each configuration's latest score, with its rank and its benchmark's leader.
    config: {meta: {parameters: "k, benchmark, metric"}}
  - name: test_comparisons
    description: >-
      Internal. The tests and verdicts behind the other comparisons, for a list of pairs of sides from
      merged.all_sides.
    config: {meta: {parameters: "comparison_list, cluster_label"}}
  - name: pair_questions
    description: Internal. For those of a list of pairs of sides that have question rows, their paired differences.
    config: {meta: {parameters: "pair_list, cluster_label"}}
  - name: estimate_sides
    description: >-
      Internal. One row per estimate_id of a list: the weighted sum of its sides' scores, how that varies over
      questions and over seeds, and the pool of those with its pool_id. No row unless each side has the score, with the
      same seeds.
    config: {meta: {parameters: request_list}}
  - name: checkpoint_sides
    description: Internal. One row per curve, benchmark and step of a configuration or run.
    config: {meta: {parameters: "name, k, benchmark, benchmarks, slice, metric"}}
  - name: why_no_rows
    description: >-
      Why a function gives no rows for these arguments, in sentences, followed by what each name holds, as `holder`.
      Pass the function's own a or name, b, and others.
    config:
      meta:
        parameters: "a := null, b := null, benchmark := null, k := 1, slice := null, label := null"
