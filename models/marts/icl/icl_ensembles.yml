models:
  - name: icl_ensembles
    description: "One row per arm, size, tokens, section and cell that has an ensemble: the argmax of the seeds' mean probabilities."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, section, cell]}
    columns:
      - name: arm
        data_type: varchar
        description: '{{ doc("icl_arm") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: tokens
        data_type: bigint
        description: '{{ doc("icl_tokens") }}'
      - name: section
        data_type: varchar
        description: '{{ doc("icl_section") }}'
      - name: cell
        data_type: varchar
        description: '{{ doc("icl_cell") }}'
      - name: n_seeds
        data_type: integer
        description: '{{ doc("icl_n_seeds") }}'
      - name: n_trials
        data_type: integer
        description: '{{ doc("icl_n_trials") }}'
      - name: acc
        data_type: double
        description: '{{ doc("icl_acc") }}'
      - name: acc_mean
        data_type: double
        description: '{{ doc("icl_acc_mean") }}'
      - name: p_correct
        data_type: double
        description: '{{ doc("icl_p_correct") }}'
      - name: seed_mean_acc
        data_type: double
        description: "The mean acc of its seeds."
      - name: best_seed_acc
        data_type: double
        description: "The highest acc of its seeds."
      - name: seed_mean_acc_mean
        data_type: double
        description: "The mean acc_mean of its seeds."
      - name: best_seed_acc_mean
        data_type: double
        description: "The highest acc_mean of its seeds."
      - name: gain_over_mean
        data_type: double
        description: "acc less seed_mean_acc."
      - name: gain_over_best
        data_type: double
        description: "acc less best_seed_acc. The best seed is picked on the same trials, which flatters it."
      - name: basis
        data_type: varchar
        description: '{{ doc("icl_cell_basis") }}'
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
