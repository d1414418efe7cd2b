"""Install missing dependencies and run `glassnet`. The default command is `serve`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, ROOT, prepare_environment

prepare_environment()
# Python skips .pth files that are marked hidden, and iCloud sets that flag in .venv.
os.environ["PYTHONPATH"] = str(ROOT)
arguments = sys.argv[1:]
if not arguments or arguments[0].startswith("-"):
    arguments.insert(0, "serve")
command = [PYTHON, "-P", "-m", "app", *arguments]
if os.name == "posix":
    os.execv(PYTHON, command)
# Windows has no exec. The server gets Ctrl+C too, and needs time to save.
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.exit(subprocess.call(command))
