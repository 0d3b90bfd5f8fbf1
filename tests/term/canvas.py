"""A made-up Canvas on this computer, with a second server that stores its files."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.gradebook.weeks import NAMES
from tests.grading.courses import as_bytes

TOKEN = "1234~made-up-TOKEN-for-tests"
DUE = "2027-02-05T23:59:00Z"


@contextmanager
def serving(answer, log):
    """`answer` gives a status, headers and a body. `log` gets each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            log.append((self.path, dict(self.headers)))
            status, headers, body = answer(self.path, self.headers)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:  # Any other method gets 501.
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


class Canvas:
    def __init__(self, names=NAMES, page=2):
        self.names, self.page = names, page
        self.url = self.store = ""
        self.requests, self.store_requests = [], []
        self.task = {"id": 502, "name": "Sums", "points_possible": 10, "grading_type": "points"}
        self.policy, self.groups, self.files, self.broken = None, {}, {}, {}
        self.interfere = lambda path: None
        self.submissions = {
            number: {"user_id": number, "cached_due_date": DUE, "submission_history": []}
            for number in names
        }

    def submit(self, student, number, notebook, time="2027-02-05T12:00:00Z", name="sums.ipynb"):
        self.files[number] = as_bytes(notebook)
        url = f"{self.url}/files/{number}/download?verifier=VERIFIER"
        file = {"id": number, "display_name": name, "size": len(self.files[number]), "url": url}
        attempt = {"submitted_at": time, "submission_type": "online_upload", "attachments": [file]}
        own = self.submissions[student]
        own.update(attempt, late=time > own["cached_due_date"])
        own["submission_history"].append(attempt)

    def answer(self, target, headers):
        if reply := self.interfere(target):
            return reply
        if headers["Authorization"] != f"Bearer {TOKEN}":
            echo = json.dumps({"errors": [{"message": f"Invalid: {headers['Authorization']}"}]})
            return 401, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}, echo.encode()
        path, query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        if path.startswith("/files/"):
            return 302, {"Location": f"{self.store}/{path.split('/')[2]}"}, b""
        if path == "/api/v1/courses/7/late_policy" and self.policy:
            return 200, {}, json.dumps({"late_policy": self.policy}).encode()
        if (items := self._lists(query).get(path.removeprefix("/api/v1/"))) is None:
            return 404, {}, b"{}"
        page = int(query.get("page", ["1"])[0])
        links = f'<{self.url}{target}>; rel="current"'
        if items[page * self.page :]:
            links += f', <{self.url}{target.partition("&page=")[0]}&page={page + 1}>; rel="next"'
        return (
            200,
            {"link": links},
            json.dumps(items[(page - 1) * self.page :][: self.page]).encode(),
        )

    def stored(self, target, headers):
        data = self.files[number := int(target[1:])]
        return {
            None: (200, {}, data),
            "cut": (200, {"Content-Length": len(data)}, data[:100]),
            "login": (200, {}, b"<html>Log in</html>"),
            "gone": (404, {}, b""),
        }[self.broken.get(number)]

    def _lists(self, query):
        users = [
            {"id": n, "sortable_name": f"{e}, Sample", "login_id": f"u{n}"}
            for n, e in self.names.items()
        ]
        if query.get("enrollment_type[]") != ["student"]:
            users.append({"id": 1, "sortable_name": "Lecturer, Sample"})
        unasked = {} if query.get("include[]") else {"submission_history": []}
        return {
            "courses/7/assignments": [{"id": n, "name": f"Quiz {n}"} for n in (1, 2)] + [self.task],
            "courses/7/users": users,
            "courses/7/assignments/502/submissions": [
                e | unasked for e in self.submissions.values()
            ],
            "group_categories/3/groups": [{"id": n, "name": f"Team {n}"} for n in self.groups],
        } | {
            f"groups/{n}/users": [{"id": e} for e in members] for n, members in self.groups.items()
        }
