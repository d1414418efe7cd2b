"""Drives Firefox by WebDriver BiDi. Playwright needs commands that Firefox ESR does not have."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.polling import wait_until

FIREFOX_PATH = shutil.which("firefox-esr") or shutil.which("firefox")
TIMEOUT_SECONDS = 90


@contextmanager
def launch_firefox(profile_directory, preferences):
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in preferences.items()
    )
    (profile_directory / "user.js").write_text("\n".join(lines))
    options = "--headless", "--profile", profile_directory, "--remote-debugging-port=0"
    with subprocess.Popen([FIREFOX_PATH, *options], stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{url}/session", proxy=None) as connection:
                yield FirefoxPage(connection)
        finally:
            process.terminate()


class FirefoxPage:
    def __init__(self, connection):
        self._connection, self._command_ids = connection, count(1)
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open_url(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Returns a primitive value, or None if `expression` throws."""
        arguments = {"target": {"context": self._context}, "awaitPromise": True}
        result = self._send("script.evaluate", expression=expression, **arguments)
        return result.get("result", {}).get("value")

    def read_text(self, selector):
        """Waits for the element."""
        expression = f"document.querySelector({json.dumps(selector)}).textContent + ' '"
        return wait_until(lambda: self.evaluate(expression), TIMEOUT_SECONDS).strip()

    def click(self, selector):
        self.read_text(selector)
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def _send(self, method, **parameters):
        command_id = next(self._command_ids)
        self._connection.send(
            json.dumps({"id": command_id, "method": method, "params": parameters})
        )
        response = json.loads(self._connection.recv(TIMEOUT_SECONDS))
        assert response["type"] == "success", response
        return response["result"]
