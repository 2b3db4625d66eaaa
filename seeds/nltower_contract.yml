seeds:
  - name: nltower_contract
    description: >-
      What every nl_tower evaluation must meet, from the data set's card. `seed`, `test` and `head` (the
      length of a slice of first questions) take a row for each value. A rule with no row is not checked.
    config:
      column_types: {rule: varchar, value: varchar}
