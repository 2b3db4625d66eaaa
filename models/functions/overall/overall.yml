models:
  - name: overall
    description: >-
      Each configuration's plain average of its headline scores, at the last step that has them all, with an interval.
      `benchmarks` lists benchmarks, patterns and suites. Where the value is null, `note` says why.
    config: {meta: {parameters: "benchmarks := null, k := null, protocol := null, all_steps := false"}}
  - name: compare_overall
    description: >-
      One row: the test of two overall scores, and the benchmarks won, lost and tied. By default it is over those that
      both have.
    config:
      meta:
        parameters: >-
          a, b, benchmarks := null, k := 1, step_a := null, step_b := null, protocol := null, protocol_a := null,
          protocol_b := null, slice := null, metric := null, cluster := null
  - name: ranks
    description: >-
      Each configuration's rank on a benchmark's headline, or on the overall score, with intervals that hold for all at
      once.
    config: {meta: {parameters: "benchmark := null, k := null, protocol := null"}}
  - name: overall_sides
    description: Internal. One row per configuration and step, with its row of estimate_sides for the overall score.
    config: {meta: {parameters: "benchmark_names, k, protocol"}}
  - name: averaged_sides
    description: >-
      Internal. One row per column, name and step, with its row of estimate_sides. A column is a weighted sum of
      benchmarks. A null `checkpoint_list` stands for every step of every configuration.
    config: {meta: {parameters: "part_list, checkpoint_list"}}
