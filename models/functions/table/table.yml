models:
  - name: results_table
    description: >-
      A paper's table, with one row per cell: runs by benchmarks, and their plain average, whose `benchmark` is null.
      `names` lists names and patterns, each with an optional :STEP. A cell has its interval, whether it can be told
      from the best, and its difference from the baseline.
    config:
      meta:
        parameters: >-
          names := null, benchmarks := null, metric := null, k := null, protocol := null, grader := null,
          baseline := null, rounded_to := null
  - name: score_points
    description: >-
      The cells of results_table against `x`, which is step, params, a label or another metric. `series` and `panel`
      are their groups by `color` and `facet`, and `is_on_front` marks each panel's Pareto front.
    config:
      meta:
        parameters: >-
          x, names := null, benchmarks := null, metric := null, k := null, protocol := null, grader := null,
          color := null, facet := null
  - name: model_size
    description: The first size in a name, such as 1.4e9 for pythia-1.4b. Null if there is none, or it is ambiguous.
    config: {meta: {parameters: name, is_scalar: true}}
  - name: table_rows
    description: Internal. The names that each entry of a table stands for. `fault` says why it has none.
    config: {meta: {parameters: name_list}}
  - name: table_cells
    description: Internal. One row per row and column of a table, with its row of averaged_sides and its interval.
    config: {meta: {parameters: "name_list, benchmarks, metric, k, protocol, grader, all_steps"}}
  - name: is_rate_metric
    description: Internal. Whether a figure that is not its benchmark's score is shown as a percentage.
    config: {meta: {parameters: metric, is_scalar: true}}
