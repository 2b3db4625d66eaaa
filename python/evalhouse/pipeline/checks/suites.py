"""Every suite that a build runs."""

from evalhouse.pipeline.checks import card, evaluations, icl

SUITES = (evaluations.ATTEMPTS, evaluations.FIGURES, *icl.SUITES, *card.SUITES)
