"""The real files of icl-selfplay-vs-text, against the figures that its authors published."""

import csv
import shutil

import pytest
from pytest import approx
from scipy import stats

from evalhouse.present.summary import describe_contents
from icl_support import TOKENS_PER_ROUND
from support import SHARED_DATA, Warehouse, needs_shared_data

pytestmark = needs_shared_data

STUDY = SHARED_DATA / "icl-selfplay" / "mihir-s-05+icl-selfplay-vs-text"


@pytest.fixture(scope="module")
def headline(tmp_path_factory):
    return Warehouse(tmp_path_factory.mktemp("headline")).build(STUDY / "writeup/figs/data/headline.csv")


def test_the_headline_table_alone_gives_the_18_published_means_and_intervals(headline):
    with (STUDY / "writeup/analysis_out.EXCERPT-sectionA.csv").open() as stream:
        published = list(csv.DictReader(stream))
    assert len(published) == 18
    for row in published:
        n_seeds, value, half_width = headline.row(
            """select n_seeds, value, half_width from marts.icl_summary
            where arm = 'sp' and tokens = 17723000000 and size = ? and suite = ?""",
            row["size"],
            row["suite"],
        )
        assert n_seeds == int(row["n_seeds"])
        assert f"{value:.3f}" == row["mean"]
        assert f"{half_width * 3.18 / stats.t.ppf(0.975, 3):.3f}" == row["ci95_halfwidth"]


def test_every_row_of_the_headline_table_is_published(headline):
    assert headline.result.exit_code == 0
    assert headline.rows("select basis, count(*) from marts.icl_headline group by all") == [("reported", 1191)]
    assert describe_contents(headline.result.status).startswith("152 ICL checkpoints. Files: 1 loaded.")


def test_the_arms_meet_at_the_studys_matched_points(headline):
    query = "select distinct round from marts.icl_gaps where arm_a = 'sp' and arm_b = ? order by 1"
    assert headline.column(query, "dclm") == [256, 512, 1024, 2048, 2816]
    assert headline.column(query, "up") == [0, 256, 512, 1024, 2048, 2816, 8191]
    assert headline.row("select count(diff), count(start_value) from marts.icl_warm_starts") == (54, 72)


def test_the_result_file_loads_and_joins_the_table(headline, tmp_path):
    shutil.copytree(headline.folder, tmp_path / "copy", symlinks=True)
    both = Warehouse(tmp_path / "copy").build(STUDY)
    assert both.result.exit_code == 0
    at = ("sp", "24M", 2817 * TOKENS_PER_ROUND)
    assert both.rows("select arm, size, tokens, count(*) from marts.icl_cells group by all") == [(*at, 16)]
    assert both.value("select count(*) from marts.icl_summary where (arm, size, tokens) = (?, ?, ?)", *at) == 3
    query = "select acc, seed_mean_acc, best_seed_acc, basis from marts.icl_ensembles where cell = ?"
    assert both.row(query, "max|32|2") == (0.59375, approx(113 / 256), 0.484375, "reported")
    assert both.row(query, "max|8|8") == (0.015625, approx(10 / 256), 0.078125, "reported")
