"""The Python API in a real Jupyter kernel, which has no ipywidgets."""

from importlib.util import find_spec

from jupyter_client.manager import run_kernel

from support import write_counts

CELL = """
import evalhouse
evalhouse.preview("results")
evalhouse.build("results")
open("results/b/math.csv", "a").write("q2,4,0\\n")
evalhouse.build()
evalhouse.rollback()
evalhouse.export("exported")
evalhouse.write_report("report.html")
evalhouse.compare("a", "b").df()
evalhouse.card(["a", "b"])
print(evalhouse.status().n_runs, evalhouse.connect().sql("select value from pass_at(1) order by run").fetchall())
"""


def test_the_api_works_in_a_plain_kernel(tmp_path):
    assert find_spec("ipywidgets") is None
    for run, correct in (("a", 1), ("b", 3)):
        write_counts(tmp_path / "results" / run / "math.csv", [(4, correct), (4, correct)])
    printed = []
    with run_kernel(cwd=tmp_path) as kernel:
        reply = kernel.execute_interactive(CELL, output_hook=lambda m: printed.append(m["content"].get("text", "")))
    assert reply["content"]["status"] == "ok", reply["content"]
    assert "".join(printed) == "2 [(0.25,), (0.75,)]\n"
