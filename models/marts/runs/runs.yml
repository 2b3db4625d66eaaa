models:
  - name: runs
    description: "One row per run, planned ones too. The 200 most used labels follow as columns: bigint where every value is a whole number, else text."
    data_tests:
      - grain:
          arguments: {columns: [run]}
    columns:
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: config
        data_type: varchar
        description: '{{ doc("config") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: planned_steps
        data_type: bigint
        description: "The step at which the run is to end. Null without a plan."
      - name: last_step
        data_type: bigint
        description: "The last step that has a published evaluation."
      - name: status
        data_type: varchar
        description: "finished, unfinished or missing. Null without a plan."
