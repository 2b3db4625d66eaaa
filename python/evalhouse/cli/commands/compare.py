import argparse

from evalhouse.cli.shared import add_format
from evalhouse.present.answers.compare import compare, compare_overall, has_overall
from evalhouse.present.rows import print_rows
from evalhouse.store.query import as_dicts

HELP = "Say whether A is really better than B: paired by question, and allowing for training seeds."
EXAMPLE = "evalhouse compare grpo base -k 8 --benchmark math500"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a configuration (all its seeds) or a run")
    parser.add_argument("b", metavar="B", help="the one to compare it with")
    parser.add_argument("-k", "--k", type=int, default=1, help="compare pass@k; default: the mean score")
    parser.add_argument(
        "--metric", help="mean, pass@k, pass^k or a number such as cost; default: the mean at k = 1, else pass@k"
    )
    parser.add_argument("--benchmark", metavar="NAME", help="one benchmark or suite; default: the average, and each")
    parser.add_argument("--slice", metavar="NAME", help="some of the questions, such as level=5")
    parser.add_argument("--cluster", metavar="LABEL", help="questions that share this label are not independent")
    for name, kind, default in (("step", int, "the last complete one"), ("protocol", str, "each shared one")):
        parser.add_argument(f"--{name}", type=kind, help=f"of both; default: {default}")
        for side in "ab":
            parser.add_argument(f"--{name}-{side}", type=kind, metavar=name.upper(), help=f"of {side.upper()}")
    detail = parser.add_mutually_exclusive_group()
    for name, text in (("questions", "list the questions, as gained or lost"), ("crossover", "pass@k at every k")):
        detail.add_argument(f"--{name}", dest="detail", action="store_const", const=name, help=text)
    parser.set_defaults(detail="summary")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    sides = {
        f"{name}_{side}": given[name] if given[f"{name}_{side}"] is None else given[f"{name}_{side}"]
        for name in ("step", "protocol")
        for side in "ab"
    }
    names = arguments.a, arguments.b, arguments.warehouse
    options = sides | {name: given[name] for name in ("k", "metric", "slice", "cluster")}
    is_text = arguments.format == "table" and arguments.detail == "summary"
    if is_text and arguments.benchmark is None and has_overall(*names):
        overall = compare_overall(*names, **options)
        [row] = as_dicts(overall)
        if len(row["by_benchmark"] or ()) > 1:
            print(overall)
            print("--benchmark NAME gives one in full, with its other protocols and graders.")
            return 0
    rows = compare(*names, benchmark=arguments.benchmark, detail=arguments.detail, **options)
    if is_text:
        print(rows)
    else:
        print_rows(rows, arguments.format)
    return 0
