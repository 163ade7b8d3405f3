"""The bridge's round trip, against a `websockets` server that echoes the same bytes."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

from websockets.asyncio.client import connect

from mugging.version import PROTOCOL
from tests.slow.benchmarks.bench import SIZES, Figure, random_request
from tests.support.building import serving

ECHO = """
import asyncio
from websockets.asyncio.server import serve

async def echo(socket):
    async for message in socket:
        await socket.send(message)

async def main():
    async with serve(echo, "127.0.0.1", 0, compression=None, backlog=512) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()

asyncio.run(main())
"""


def exchange(url, token, texts, clients=1):
    """Microseconds for a round trip, while each of `clients` sends its share of `texts` in turn."""

    async def run():
        sockets = [await connect(url, compression=None, proxy=None) for _ in range(clients)]
        for socket in sockets:
            await socket.send(json.dumps({"op": "hello", "protocol": PROTOCOL, "token": token}))
            await socket.recv()

        async def talk(socket, share):
            for text in share:
                await socket.send(text)
                assert not (await socket.recv()).startswith('{"ok":false')

        start = perf_counter()
        await asyncio.gather(*(talk(socket, texts[n::clients]) for n, socket in enumerate(sockets)))
        elapsed = perf_counter() - start
        await asyncio.gather(*(socket.close() for socket in sockets))
        return elapsed / len(texts) * clients * 1e6

    with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running in this one.
        return thread.submit(asyncio.run, run()).result()


def round_trip(_bench, rng):
    with subprocess.Popen([sys.executable, "-c", ECHO], stdout=subprocess.PIPE, text=True) as echo:
        try:
            with serving("--bridge-only") as bridge:
                yield from _compare(rng, bridge, f"ws://127.0.0.1:{int(echo.stdout.readline())}")
        finally:
            echo.terminate()


def _compare(rng, bridge, echo_url):
    for clients, target in ((1, 2.5), (200, 4)):
        for size in SIZES:
            rounds = []
            for _ in range(9):
                texts = [json.dumps(random_request(rng, size)) for _ in range(2000)]
                rounds.append([exchange(url, bridge.token, texts, clients) for url in (bridge.url, echo_url)])
            ours, echo = map(median, zip(*rounds, strict=True))
            who = "1 client" if clients == 1 else f"{clients} clients"
            yield Figure(f"Bridge `resolve`, {who}, {size}", ours, echo, "µs", target)
