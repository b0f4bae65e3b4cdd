"""The study app on a thread, and a client that asks it as its page does."""

import threading
from contextlib import contextmanager

import httpx

from cardtable.tracker.library import Library
from cardtable.web.serving import server
from cardtable.web.study.app import make_app
from tests.support import until
from tests.web.support import PATIENCE

SECRET = "only-for-this-test"
# The queens call half the time, and so half of the threes bluff.
RIVER = {"oop": "AA,33", "ip": "QQ", "board": "Kd8s7h2c2d", "pot": "100", "stack": "100"}
RIVER |= {"bets": "100%", "leads": ""}


class Study:
    def __init__(self, address, library):
        self.address, self.library = address, library
        self.link = f"{address}/#key={SECRET}"
        headers = {"Authorization": f"Bearer {SECRET}"}
        self.http = httpx.Client(
            base_url=f"{address}/api/", headers=headers, timeout=4 * PATIENCE, trust_env=False
        )

    def get(self, path, **params):
        return _answer(self.http.get(path, params=params))

    def post(self, path, body=None, **params):
        return _answer(self.http.post(path, json=body, params=params))

    def refusal(self, path, body=None, **params):
        response = self.http.request("POST" if body else "GET", path, json=body, params=params)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["message"]

    def finished(self, job):
        def news():
            latest = self.get(f"jobs/{job['id']}")
            return latest["state"] in ("done", "stopped", "failed") and latest

        return until(news, 240)  # It may have to compile.

    def drop(self, name, data):
        job = _answer(self.http.post("files", content=data, params={"name": name}))
        return self.finished(job)["result"]

    def solved(self, question):
        number = self.post("spots", question)
        assert self.finished(self.post(f"spots/{number}/solve"))["state"] == "done"
        return number


def _answer(response):
    assert response.status_code == 200, response.text
    return response.json()


@contextmanager
def studying(path):
    library = Library(path, create=True)
    with server.listen("127.0.0.1", 0) as listener:
        app = server.server_for(make_app(library, SECRET))
        study = Study(f"http://127.0.0.1:{listener.getsockname()[1]}", library)
        thread = threading.Thread(target=app.run, args=[[listener]])
        thread.start()
        try:
            until(lambda: app.started)
            with study.http:
                yield study
        finally:
            app.should_exit = True
            thread.join()
