"""A web server as plain as a school's may be. The site's tests and its benchmark use it."""

import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        known = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        if any(part in self.path for part in self.server.missing):
            self.send_error(404)
        else:
            with suppress(ConnectionError):
                super().do_GET()

    def copyfile(self, source, out):
        server, size = self.server, 0
        while chunk := source.read(16384):
            if server.bytes_a_second:
                with server.line:
                    now = time.monotonic()
                    due = max(server.free_at, now - 0.02) + len(chunk) / server.bytes_a_second
                    server.free_at = due
                time.sleep(max(0, due - now))
            out.write(chunk)
            size += len(chunk)
        server.sent.append((self.path, size))

    def log_message(self, *arguments):
        pass


@contextmanager
def serve(folder, bytes_a_second=None):
    """`sent` lists each (path, bytes). A path that holds any text in `missing` is not found."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.sent, server.missing = [], []
        server.bytes_a_second, server.line, server.free_at = bytes_a_second, threading.Lock(), 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
