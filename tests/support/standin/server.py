"""Runs the stand-in on loopback ports, in a thread of its own."""

import asyncio
import logging
import socket
import threading
import traceback
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

from tests.support.standin.records import Problem

# Chromium opens spare connections and drops them, which websockets would log as failed handshakes.
QUIET = logging.Logger("standin", logging.CRITICAL)


class Server:
    def __init__(self, hub, files, listening, *, host, cdn):
        """`listening` is the game's socket, which stays open when the server stops."""
        self.hub = hub
        self.files = files
        self._listeners = []
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda _, context: self._crashed(context.get("exception")))
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.host = host
        self.url = f"http://{host}:{self._run(self._listen(files.answer, listening.dup()))}{files.root}"
        if cdn:
            port = self._run(self._listen(files.answer_as_cdn, socket.create_server(("127.0.0.1", 0))))
            files.cdn = f"http://{host}:{port}/bazaar/{files.module_root}"

    def call(self, function, *arguments):
        """Run a function on the server's thread, between two messages, and give its result."""

        async def called():
            return function(*arguments)

        return self._run(called())

    def stop(self):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _listen(self, answer, listening):
        listener = await serve(
            self._serve,
            sock=listening,
            process_request=answer,
            compression=None,
            max_size=None,
            open_timeout=None,
            ping_interval=None,
            logger=QUIET,
        )
        self._listeners.append(listener)
        return listener.sockets[0].getsockname()[1]

    async def _serve(self, connection):
        try:
            await self._attend(connection)
        except Exception as error:
            self._crashed(error)

    async def _attend(self, connection):
        """Look after one page load, from its welcome to its leaving."""
        query = dict(parse_qsl(urlsplit(connection.request.path).query))
        tab = query.get("tab", str(connection.id))
        link = self.hub.connect(tab, query["user"], lambda text: broadcast([connection], text), self._loop)
        with suppress(ConnectionClosed):
            async for text in connection:
                self.hub.hear(link, text)
        if self.hub.links.get(tab) is link:
            self.hub.leave(tab)

    def _crashed(self, error):
        text = "".join(traceback.format_exception(error))
        self.hub.records.problems.append(Problem("server", f"The stand-in failed: {text}"))

    async def _close(self):
        for listener in self._listeners:
            listener.server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
