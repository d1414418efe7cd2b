"""Memory and CPU of a server with two workers, after some training, with a page's socket open."""

import json
import time

import psutil
from websockets.sync.client import connect

IDLE_SECONDS = 10


def measure(server):
    network = server.api.create()
    network.step(epochs=2000)
    processes = [psutil.Process(server.process.pid), *server.list_children()]
    with connect(f"ws://127.0.0.1:{server.port}/api/v1/live", proxy=None) as socket:
        socket.send('{"type": "hello"}')
        socket.send(json.dumps({"type": "watch", "network": network.id}))
        socket.recv()
        socket.send('{"type": "ready"}')
        time.sleep(3)
        start_cpu_seconds = get_cpu_seconds(processes)
        time.sleep(IDLE_SECONDS)
        cpu_fraction = (get_cpu_seconds(processes) - start_cpu_seconds) / IDLE_SECONDS
    megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    print(
        f"{len(processes)} processes: {megabytes:.0f} MB resident, {cpu_fraction:.1%} of one core"
    )


def get_cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)
