models:
  - name: int_expected_seeds
    description: "One row per configuration and seed that its mean needs: those declared for it, or else all that are
      known in any way, from planned, rejected and unreadable runs too, and under any settings. A run with no seed
      counts under its own name."
  - name: int_seed_groups
    description: "One row per seed group. Its seeds are paired by question when there are several, and all were asked
      the very same ones."
  - name: int_seed_members
    description: "One row per seed group (a configuration at one step, on one benchmark) and evaluation in it."
  - name: int_seed_products
    description: "One row per paired seed group, metric and k: the sum, over questions and pairs of seeds, of the
      product of the two seeds' scores. With each seed's own mean and variance, it gives the variance of the
      seed-averaged score."
