from evalhouse.checks.rules import Suite

SUITES: tuple[Suite, ...] = ()
