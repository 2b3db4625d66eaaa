models:
  - name: files
    description: "One row per file seen."
    columns:
      - name: path
        data_type: varchar
        description: "The absolute path."
      - name: format
        data_type: varchar
        description: "What it was read as. Null if it never was."
      - name: status
        data_type: varchar
        description: "loaded, skipped, rejected or missing."
      - name: detail
        data_type: varchar
        description: "Why it was not loaded. Null if it was."
      - name: source
        data_type: varchar
        description: "The file, folder or glob that it was found through."
      - name: has_rows
        data_type: boolean
        description: "Whether the warehouse holds rows from it, which may be from an earlier reading."
      - name: revision
        data_type: varchar
        description: "The commit of the Hub data set at which it was read. Null for a local file."
