"""A launcher for `ServerProcess`: submitting to the process pool fails while a flag file exists."""

import sys
from contextlib import contextmanager
from pathlib import Path

FAILING_POOL_LAUNCHER = sys.executable, __file__
FLAG_FILE_NAME = "fail-submit"


@contextmanager
def fail_pool_submissions(server):
    flag_path = server.data_directory / FLAG_FILE_NAME
    flag_path.touch()
    yield
    flag_path.unlink()


def run_cli():
    sys.path[0] = str(Path(__file__).parents[2])
    from loky import ProcessPoolExecutor

    from app.cli import cli

    arguments = sys.argv[sys.argv.index("serve") :]
    flag_path = Path(arguments[arguments.index("--data-dir") + 1]) / FLAG_FILE_NAME
    submit = ProcessPoolExecutor.submit

    def submit_or_fail(*arguments):
        if flag_path.exists():
            raise MemoryError
        return submit(*arguments)

    ProcessPoolExecutor.submit = submit_or_fail
    cli(arguments)


if __name__ == "__main__":
    run_cli()
