models:
  - name: benchmark_boards
    description: "One row per benchmark, protocol and grader. `place` is 1 for the benchmark's headline: the one that
      evalhouse.yml names, or else that most configurations can stand on."
  - name: benchmark_contract_sets
    description: "One row per test of the nltower contract, with the set of questions that most of its evaluations
      have."
  - name: benchmark_directions
    description: "One row per benchmark and grader on which lower is better. One file's word holds for all,
      unless evalhouse.yml says otherwise."
  - name: benchmark_facts
    description: "One row per fact that spans families and bears on a family's own rows, as a hash."
  - {name: benchmark_findings, description: "One row per finding that takes several families to see."}
  - name: benchmark_leader_differences
    description: "One row per configuration on the leaderboard and its leader, as pair_questions gives it. It is kept
      until either changes."
  - name: benchmark_question_labels
    description: "One row per benchmark, question and label. A table of labels wins over columns beside results. A
      column on which result files disagree describes samples, not questions, so all its values are null."
  - name: benchmark_seed_pools
    description: "One row per pool of seed variance and number of seeds that a configuration in it has, with Student's t
      for those."
  - {name: benchmark_suites, description: "One row per suite of evalhouse.yml and benchmark that it names or matches."}
  - {name: benchmark_slices, description: "One row per benchmark, slice and question in it."}
  - name: benchmark_unusual_sets
    description: "One row per set of questions that lacks some of the usual ones of its benchmark, protocol and grader,
      with the number of those. The usual ones are those that most configurations have, and in a tie the larger set.
      Where the questions have no ids, only their number is known."
