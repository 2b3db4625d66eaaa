"""Every suite that a build runs."""

from evalhouse.checks import evaluations

SUITES = (evaluations.ATTEMPTS, evaluations.FIGURES)
