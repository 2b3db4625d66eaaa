# The facts in these three are those of github.com/mihir-s-05/icl-selfplay-vs-text at 74e8f7be.
seeds:
  - name: icl_task_cells
    description: >-
      One row per point of a task's curve. `metric` is acc (the whole answer) or acc_mean (per position).
      `role` is curve, task (the point that stands for the task) or headline (that, and part of the suite's
      mean). `chance` serves where no file gives one, and `label` is the task's name in mcurves.csv.
    config:
      column_types:
        {suite: varchar, task: varchar, m: integer, section: varchar, cell: varchar, metric: varchar, role: varchar,
         chance: double, label: varchar}
  - name: icl_sizes
    description: One row per size, with its parameters, not counting embeddings.
    config:
      column_types: {size: varchar, n_params: bigint}
  - name: icl_arms
    description: >-
      One row per arm, and one more for each size whose rounds have another length. A warm start names the arm
      and round that it began from, and the arm that had the same training from scratch.
    config:
      column_types:
        {arm: varchar, size: varchar, tokens_per_round: bigint, start_arm: varchar, start_round: bigint,
         scratch_arm: varchar}
