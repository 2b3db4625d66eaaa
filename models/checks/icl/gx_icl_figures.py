from evalhouse.pipeline.checks.icl import FIGURES


def model(dbt, session):
    return FIGURES.failures(session, dbt.ref("chk_icl_figures"))
