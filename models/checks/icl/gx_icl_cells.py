from evalhouse.pipeline.checks.icl import CELLS


def model(dbt, session):
    return CELLS.failures(session, dbt.ref("chk_icl_cells"))
