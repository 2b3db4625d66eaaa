from evalhouse.cli.main import run

run()
