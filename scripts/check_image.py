"""Build the image with buildah, run it, and smoke-test classroom mode. Needs root, not Docker.

python -m scripts.check_image [BASE=PYTHON_IMAGE NODE=NODE_IMAGE]
"""

import json
import os
import re
import subprocess
import sys
import tempfile

import psutil

from tests.support.api import Api, parse_success
from tests.support.processes import find_free_port

BUILDAH = ["buildah", "--storage-driver", "vfs"]
os.environ["BUILDAH_ISOLATION"] = "chroot"


def run_buildah(*arguments):
    return subprocess.run(
        [*BUILDAH, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def exercise_container(run_command, config, token=None):
    """Start the container, train as a student, and stop it. Returns the student's token."""
    command = [*run_command, *config["Entrypoint"], *config["Cmd"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        teacher_token = re.search(r"#token=(\S+)", process.stdout.readline())[1]
        processes = psutil.Process(process.pid).children(recursive=True)
        server = next(process for process in processes if process.name() == "glassnet")
        try:
            assert server.uids().real != 0
            subprocess.run([*run_command, *config["Healthcheck"]["Test"][1:]], check=True)
            api = Api(base_url=f"http://127.0.0.1:{PORT}/api/v1", trust_env=False, timeout=30)
            assert api.get("/networks").status_code == 401
            assert "static/playground" in api.get(f"http://127.0.0.1:{PORT}/").text
            if token is None:
                class_response = api.with_token(teacher_token).post(
                    "/classes", json={"name": "Check"}
                )
                student = api.join(parse_success(class_response)["code"], "Ada")
                student.create(data={"dataset": "mnist"}).step(epochs=2)
                subprocess.run([*run_command, "glassnet", "backup", "/data/copy.db"], check=True)
                return student.token
            assert parse_success(api.with_token(token).get("/networks"))[0]["epoch"] == 2
            api.with_token(token).create().step()
        finally:
            server.terminate()
            assert not psutil.wait_procs(processes, timeout=10)[1], (
                "a process is running 10 s after SIGTERM"
            )


def read_cache_times(run_command):
    """From inside the container, since buildah may mount its own volume over the host's."""
    command = [*run_command, "find", "/data", "-name", "*.nbc", "-printf", "%p %T@\\n"]
    return sorted(subprocess.check_output(command, text=True).splitlines())


PORT = find_free_port()
build_arguments = [f"--build-arg={argument}" for argument in sys.argv[1:]]
run_buildah("build", "--format", "docker", *build_arguments, "-t", "glassnet-check", ".")
config = json.loads(run_buildah("inspect", "--type", "image", "glassnet-check"))["Docker"]["config"]
container = run_buildah("from", "--pull-never", "glassnet-check").strip()
try:
    with tempfile.TemporaryDirectory() as data_directory:
        os.chown(data_directory, int(config["User"]), -1)
        run_command = [
            *BUILDAH,
            "run",
            "-v",
            f"{data_directory}:/data",
            "-e",
            f"GLASSNET_PORT={PORT}",
            container,
            "--",
        ]
        student_token = exercise_container(run_command, config)
        cache_times = read_cache_times(run_command)
        assert cache_times, "Numba cached nothing in /data"
        exercise_container(run_command, config, student_token)
        assert read_cache_times(run_command) == cache_times, "the second start compiled again"
finally:
    run_buildah("rm", container)
print("The image works.")
