"""Serves a directory on the loopback address, and runs its pages in a headless Chromium."""

import functools
import http.server
import json
import os
import queue
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

EXAMPLE = Path("scripts/three").absolute()
results = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class BrowserCase(unittest.TestCase):
    """The site has the three.js example, and the scripts of the directory `scripts`."""

    @classmethod
    def setUpClass(cls):
        cls.site = Path(
            cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        for file in (*EXAMPLE.iterdir(), *cls.scripts.absolute().glob("*.js")):
            (cls.site / file.name).symlink_to(file)
        cls.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Handler, directory=cls.site)
        )
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.addClassCleanup(cls.server.server_close)

    def run_page(self, page):
        """What the page posts, as JSON."""
        quiet = "no-first-run disable-background-networking disable-component-update disable-sync"
        quiet += " disable-quic"
        command = [
            "chromium",
            "--headless",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-dev-shm-usage",
        ]
        command += [f"--{flag}" for flag in quiet.split()] + ["--no-sandbox"] * (os.geteuid() == 0)
        command += [f"--user-data-dir={tempfile.mkdtemp(dir=self.site)}", "--window-size=960,640"]
        url = f"http://127.0.0.1:{self.server.server_port}/{page}"
        browser = subprocess.Popen(
            [*command, url], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self.addCleanup(browser.wait)
        self.addCleanup(browser.terminate)
        return results.get(timeout=120)
