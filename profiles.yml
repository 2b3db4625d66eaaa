evalhouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # In a checkout this is a scratch database. A build points it at its private copy.
      path: "{{ env_var('EVALHOUSE_DATABASE', 'target/evalhouse.duckdb') }}"
      threads: 2
      config_options:
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
        # dbt only writes drafts, which are synced when they are published, and scratch databases.
        fsync_mode: none
        # A join with up to this many keys, such as one family's parts, reads only the row groups that have them.
        dynamic_or_filter_threshold: 1000
      plugins:
        - module: evalhouse.pipeline.udfs.plugin
    spark:
      # A build starts the session, on the master that the user names.
      type: spark
      method: session
      host: none
      schema: default
      threads: 1
