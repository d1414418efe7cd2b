"""A class in which each student plays a different network, with the teacher's dashboard open.

One student is a Chromium page. For the others, a map counts when a message has what is needed to
redraw the decision map: the map itself, or parameters for a forward graph that was received.

python -m benchmarks.classroom [STUDENT_COUNT [heavy]]
"""

import asyncio
import json
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import msgpack
import numpy as np
import psutil
import uvloop
from websockets.asyncio.client import connect

from tests.support.browser import launch_chromium
from tests.support.processes import start_classroom_process

WARM_UP_SECONDS, SECONDS = 8, 20
EPOCHS_PER_SECOND = 32
KEYFRAME_BYTES = 7 * 8
PACKET_OVERHEAD_BYTES = 70  # The headers of TCP, IP and the WebSocket.
OUTPUT_LAYERS = {
    **dict.fromkeys(["circle", "xor", "moons", "spiral"], (1, "sigmoid")),
    "spirals3": (3, "softmax"),
    "hills": (1, "linear"),
}
LARGEST_NETWORK = {
    "data": {"dataset": "spiral", "samples": 20_000},
    "layers": [{"units": 490}, {"units": 490}, {"units": 1, "activation": "sigmoid"}],
    "training": {"optimizer": "adam", "learning_rate": 0.001},
}
# A map counts when the step on screen changes, which the page draws together with the map.
COUNT_MAPS_SCRIPT = """async (seconds) => {
    let count = 0;
    const observer = new MutationObserver(() => count++);
    observer.observe(document.getElementById("step"), { characterData: true, subtree: true });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return count / seconds;
}"""


def create_random_network(seed):
    rng = random.Random(seed)
    dataset, activation = rng.choice(list(OUTPUT_LAYERS)), rng.choice(["tanh", "relu", "sigmoid"])
    hidden_layers = [(rng.randint(2, 8), activation) for _ in range(rng.randint(1, 4))]
    layers = *hidden_layers, OUTPUT_LAYERS[dataset]
    return {
        "data": {"dataset": dataset, "seed": rng.randrange(5)},
        "layers": [{"units": units, "activation": name} for units, name in layers],
        "training": {"learning_rate": 0.03},
        "seed": seed,
    }


class Client:
    """Bare HTTP on one connection, since the generator shares the cores with the server."""

    def __init__(self, port, token=""):
        self.port, self.token, self.stream = port, token, None
        self.map_count = self.byte_count = self.epoch = 0

    async def call(self, method, path, body=None):
        if not self.stream or self.stream[0].at_eof():  # The server closes an idle connection.
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        content = json.dumps(body).encode() if body is not None else b""
        writer.write(
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: identity\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n".encode()
            + content
        )
        headers = await reader.readuntil(b"\r\n\r\n")
        response = await reader.readexactly(int(headers.split(b"content-length: ")[1].split()[0]))
        self.byte_count += len(headers) + len(response)
        assert headers[9:10] == b"2", response
        return response

    async def join(self, class_code, name):
        response = await self.call("POST", f"/classes/{class_code}/join", {"name": name})
        self.token = json.loads(response)["token"]
        return self

    async def play(self, network, speed=EPOCHS_PER_SECOND):
        self.id = json.loads(await self.call("POST", "/networks", network))["id"]
        self.path, self.playback = f"/networks/{self.id}", {"epochs_per_second": speed}
        await self.call("POST", f"{self.path}/play", self.playback)
        return self

    async def watch(self, is_stalled=False):
        url = f"ws://127.0.0.1:{self.port}/api/v1/live"
        async with connect(url, proxy=None, max_size=None, compression=None) as socket:
            await socket.send(json.dumps({"type": "hello", "token": self.token}))
            await socket.send(json.dumps({"type": "watch", "network": self.id}))
            if is_stalled:
                socket.transport.pause_reading()
                await asyncio.Future()
            has_graph = False
            async for encoded in socket:
                message = msgpack.unpackb(encoded)
                self.byte_count += len(encoded) + PACKET_OVERHEAD_BYTES
                has_graph |= "forward_graph" in message
                if animation := message.get("animation"):
                    keyframes = animation["keyframes"].data
                    self.epoch = np.frombuffer(keyframes[-KEYFRAME_BYTES:])[1]
                    if has_graph and "parameters" in animation:
                        self.map_count += len(keyframes) // KEYFRAME_BYTES
                if message["type"] == "frame":
                    self.epoch = message["network"]["epoch"]
                    self.map_count += not animation
                    await socket.send('{"type":"ready"}')


def count_page_maps(server, student):
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}?network={student.id}#token={student.token}", timeout=60_000)
        page.wait_for_selector("#step", timeout=60_000)
        student.is_ready = True
        time.sleep(WARM_UP_SECONDS)
        return page.evaluate(COUNT_MAPS_SCRIPT, SECONDS)


async def poll_dashboard(teacher, class_code):
    while True:
        await teacher.call("GET", f"/classes/{class_code}/wall")
        await asyncio.sleep(0.7)


async def send_random_commands(students, latencies):
    """Up to ten commands a second across the class: a pause and play, or a new rate."""
    rng = random.Random(0)
    while True:
        student, start_time = rng.choice(students), time.perf_counter()
        if is_pause := rng.random() < 0.5:
            await student.call("POST", f"{student.path}/pause")
        else:
            changes = {"training": {"learning_rate": rng.uniform(0.003, 0.03)}}
            await student.call("PATCH", student.path, changes)
        latencies.append(time.perf_counter() - start_time)
        if is_pause:
            await student.call("POST", f"{student.path}/play", student.playback)
        await asyncio.sleep(0.1)


async def run_class(server, student_count, has_heavy_user):
    teacher = Client(server.port, server.token)
    response = await teacher.call("POST", "/classes", {"name": "Load", "capacity": 999})
    class_code = json.loads(response)["code"]

    async def add_student(name, *settings):
        return await (await Client(server.port).join(class_code, name)).play(*settings)

    page_student, *students = [
        await add_student(f"s{seed}", create_random_network(seed)) for seed in range(student_count)
    ]
    page_student.is_ready, latencies, others = False, [], []
    page_task = asyncio.create_task(asyncio.to_thread(count_page_maps, server, page_student))
    coroutines = [student.watch() for student in students]
    coroutines += [poll_dashboard(teacher, class_code), send_random_commands(students, latencies)]
    if has_heavy_user:
        others = [await add_student("heavy", LARGEST_NETWORK, None)]
        for _ in range(3):
            others.append(await Client(server.port, others[0].token).play(LARGEST_NETWORK, None))
        stalled = await add_student("stalled", {})
        coroutines += [*(client.watch() for client in others * 2), stalled.watch(is_stalled=True)]
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    while not (page_student.is_ready or page_task.done()):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(WARM_UP_SECONDS)
    processes = [
        psutil.Process(server.process.pid),
        *server.list_children(),
        psutil.Process(),
    ]

    def read_totals():
        return (
            np.array([(student.map_count, student.epoch) for student in students]),
            sum(client.byte_count for client in (*students, *others, teacher)),
            np.array([sum(process.cpu_times()[:2]) for process in processes]),
            sum(psutil.cpu_times()[:3]),
            time.time(),
        )

    before = read_totals()
    latencies.clear()
    await asyncio.sleep(SECONDS)
    *changes, seconds = (now - then for now, then in zip(read_totals(), before, strict=True))
    rates, bytes_per_second, cores, total_cores = (change / seconds for change in changes)
    megabytes = sum(process.memory_full_info().pss for process in processes[:-1]) / 1e6
    errors = [task.exception() for task in tasks if task.done()]
    page_maps = await page_task
    for task in tasks:
        task.cancel()
    maps, epochs = (f"{column.min():.1f} to {column.max():.1f}" for column in rates.T)
    print(
        f"{student_count} students{' with a heavy user and a stalled reader' * has_heavy_user}: "
        f"{maps} maps/s ({page_maps:.1f} in Chromium), {epochs} epochs/s, "
        f"commands {1000 * np.percentile(latencies, 95):.0f} ms (95th percentile), "
        f"{bytes_per_second * 8e-6:.1f} Mbit/s, {megabytes:.0f} MB, dropped {errors or 'nobody'}; "
        f"cores: server {cores[0]:.2f}, workers {cores[1:-1].sum():.2f}, "
        f"generator {cores[-1]:.2f}, Chromium and the rest {total_cores - cores.sum():.2f}"
    )


def measure_class(student_count, has_heavy_user=False):
    with (
        tempfile.TemporaryDirectory() as directory,
        start_classroom_process(Path(directory), workers=2) as server,
    ):
        with suppress(asyncio.CancelledError):
            uvloop.run(run_class(server, student_count, has_heavy_user))
        print(server.log_path.read_text()[-2000:], end="")


def measure(_):
    for student_count, has_heavy_user in [(100, False), (100, True), (200, False), (300, False)]:
        measure_class(student_count, has_heavy_user)


if __name__ == "__main__":
    measure_class(int(sys.argv[1]) if sys.argv[1:] else 100, "heavy" in sys.argv)
