from evalhouse.pipeline.checks.evaluations import FIGURES


def model(dbt, session):
    return FIGURES.failures(session, dbt.ref("chk_figures"))
