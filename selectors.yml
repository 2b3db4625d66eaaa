selectors:
  - name: evaluations
    description: Brings up to date the families that have changed, or one batch of them.
    definition:
      union:
        - {method: fqn, value: evalhouse.scope, children: true}
        - &not_refreshed
          exclude:
            - {method: config.materialized, value: view, indirect_selection: empty}
            - {method: config.materialized, value: stored_function, indirect_selection: empty}
            - {method: resource_type, value: unit_test, indirect_selection: empty}
            - {method: tag, value: dry_run, indirect_selection: empty}
            - {method: path, value: "**/user/**/*", indirect_selection: empty}
  - name: icl
    description: Works out all in-context-learning results again.
    definition: {union: [{method: tag, value: icl, children: true}, *not_refreshed]}
  - name: judge
    description: Works out all win rates again.
    definition: {union: [{method: tag, value: judge, children: true}, *not_refreshed]}
  - name: traits
    description: Works out all traits again.
    definition: {union: [{method: tag, value: traits, children: true}, *not_refreshed]}
  - name: pool
    description: Works out the prompt pool again.
    definition: {union: [{method: tag, value: pool, children: true}, *not_refreshed]}
