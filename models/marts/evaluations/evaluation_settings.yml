models:
  - name: evaluation_settings
    description: "One row per evaluation and setting that its files record, less secrets and what can't change an answer."
    columns:
      - name: evaluation_id
        data_type: bigint
        description: '{{ doc("evaluation_id") }}'
      - name: setting
        data_type: varchar
        description: "Its name, with a dot between levels: `reasoning_effort`, `task.doc_to_text`."
      - name: value
        data_type: varchar
        description: "As text. One of over 200 characters is cut, and ends in a hash of the whole."
