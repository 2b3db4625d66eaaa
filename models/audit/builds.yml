models:
  - name: builds
    description: "One row per published build."
    columns:
      - name: build_id
        data_type: varchar
        description: "The name of its folder under builds/."
      - name: started_at
        data_type: timestamp
        description: "When it began (UTC)."
      - name: duration_seconds
        data_type: double
        description: "How long it took."
      - name: n_files_read
        data_type: integer
        description: "How many new or changed files it read."
      - name: n_files_removed
        data_type: integer
        description: "How many files' rows it removed, as moved or forgotten."
      - name: n_models_run
        data_type: integer
        description: "How many dbt models and seeds it ran."
      - name: n_rejections
        data_type: integer
        description: "How many rejections stood after it."
      - name: changes
        data_type: varchar
        description: "What called for it: files, settings or models. `watched files` if only files did, under `--watch`."
      - name: outcome
        data_type: varchar
        description: "published, or published with rejections."
      - name: evalhouse_version
        data_type: varchar
        description: "The release that wrote it."
