unit_tests:
  - name: linked_parts_are_one_version
    description: Parts 1 and 2 share a link. Part 1 gives the counts, and part 2 the names, as it did not guess them.
    model: scope_all_parts
    given:
      - {input: ref('stg_loads'), rows: [{load_id: 1}]}
      - input: ref('stg_parts')
        rows:
          - {load_id: 1, part_id: 1, link: x, run: guess, is_identity_guessed: true, has_counts: true}
          - {load_id: 1, part_id: 2, link: x, run: named, is_identity_guessed: false, has_counts: false}
          - {load_id: 1, part_id: 3, run: alone, has_counts: true}
    expect:
      rows:
        - {part_id: 1, version_id: 1, counts_part_id: 1, run: named}
        - {part_id: 2, version_id: 1, counts_part_id: 1, run: named}
        - {part_id: 3, version_id: 3, counts_part_id: 3, run: alone}

  - name: a_part_joins_the_nearest_offer_of_its_key
    description: Parts 1 and 2 both offer the key that part 3 seeks, and part 2 is in its folder.
    model: scope_all_parts
    given:
      - {input: ref('stg_loads'), rows: [{load_id: 1, path: a/f, folder: a}, {load_id: 2, path: b/f, folder: b}]}
      - input: ref('stg_parts')
        rows:
          - {load_id: 1, part_id: 1, offers: [x]}
          - {load_id: 2, part_id: 2, offers: [x]}
          - {load_id: 2, part_id: 3, seeks: x}
    expect: {rows: [{part_id: 1, version_id: 1}, {part_id: 2, version_id: 2}, {part_id: 3, version_id: 2}]}

  - name: a_name_used_with_several_seeds_gains_the_seed
    description: The name rl has an evaluated seed and a planned one. The name sft has one seed, and stays as it is.
    model: scope_run_names
    given:
      - {input: ref('scope_all_parts'), rows: [{run: rl, seeded_run: rl_seed1}, {run: sft, seeded_run: sft_seed1}]}
      - {input: ref('stg_planned_runs'), rows: [{run: rl, seeded_run: rl_seed2}]}
    expect: {rows: [{run: rl_seed1, given_run: rl}, {run: rl_seed2, given_run: rl}, {run: sft, given_run: sft}]}

  - name: a_shared_run_ties_a_family_and_a_starting_model_does_not
    description: Configurations a and b share the run r, once its suffix is dropped. Their starting model stays apart.
    model: scope_families
    given:
      - input: ref('scope_all_parts')
        rows:
          - {run: r, seeded_run: r, config: a}
          - {run: r@x=1, seeded_run: r@x=1, config: b, start_run: sft}
          - {run: sft, seeded_run: sft, config: sft}
      - {input: ref('stg_files'), rows: []}
      - {input: ref('stg_planned_runs'), rows: []}
      - {input: ref('stg_run_labels'), rows: []}
      - {input: ref('stg_settings'), rows: []}
      - {input: ref('scope_unread_results'), rows: []}
    expect:
      rows:
        - {name: a, family: a, n_parts: 2, start_families: [sft]}
        - {name: b, family: a, n_parts: 2, start_families: [sft]}
        - {name: r, family: a, n_parts: 2, start_families: [sft]}
        - {name: sft, family: sft, n_parts: 1, start_families: null}
