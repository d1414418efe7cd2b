"""Memory over 15 minutes, while students join and leave and one page keeps playing.

python -m benchmarks.soak
"""

import json
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.browser import launch_chromium
from tests.support.processes import start_classroom_process

MINUTES = 15
FRAMES_PER_STUDENT = 10


def simulate_student(server, code, name):
    student = server.api.join(code, name)
    network = student.create()
    with server.open_socket(student.token) as socket:
        socket.send(json.dumps({"type": "watch", "network": network.id}))
        network.post("/play", epochs_per_second=30)
        for _ in range(FRAMES_PER_STUDENT):
            socket.recv(10)
            socket.send('{"type": "ready"}')
            time.sleep(0.1)
        network.post("/pause")


def main():
    with (
        tempfile.TemporaryDirectory() as directory,
        start_classroom_process(Path(directory), workers=2) as server,
        launch_chromium() as browser,
    ):
        page = browser.new_page()
        page.goto(f"{server.url}class#token={server.token}")
        page.wait_for_load_state("networkidle")
        page.goto(server.url)
        page.get_by_role("button", name="Play", exact=True).click()
        devtools, student_count = page.context.new_cdp_session(page), 0
        print("| Minute | Students so far | Server, MB | Page's heap, MB | Its epoch |")
        for minute in range(1, MINUTES + 1):
            code, deadline = server.api.create_class(), time.monotonic() + 60
            while time.monotonic() < deadline:
                student_count += 1
                simulate_student(server, code, f"student {student_count}")
            devtools.send("HeapProfiler.collectGarbage")
            heap_bytes = devtools.send("Runtime.getHeapUsage")["usedSize"]
            processes = [psutil.Process(server.process.pid), *server.list_children()]
            resident_bytes = sum(process.memory_info().rss for process in processes)
            cells = [minute, student_count, resident_bytes // 10**6, round(heap_bytes / 1e6, 1)]
            print("", *cells, page.inner_text("#epoch"), "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
