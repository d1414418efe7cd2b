"""The access rule of every route, and a valid request for it."""

import base64
import itertools

from app.main import create_api
from tests.support.api import Network, parse_success
from tests.support.coursework import assign, submit_exercise
from tests.support.lessons import MINIMAL_LESSON, build_image, create_named_resource
from tests.support.polling import wait_until
from tests.support.sample_table import build_sample_csv, upload_table

ROUTES_BY_RULE = {
    "anyone": """GET /health, GET /catalogue, GET /shares/{id}, GET /shares/{id}/weights,
        POST /classes/{code}/join""",
    "authenticated": """GET /me, GET /inbox, GET /networks, POST /networks, GET /tables,
        POST /tables, GET /shares, POST /shares/{id}/copy, POST /derivatives,
        GET /derivatives/swell, POST /approximations, POST /approximations/network,
        GET /sweeps, GET /exercises, POST /imports, POST /imports/onnx,
        POST /imports/onnx/summary,
        GET /lesson-images/{name},
        GET /lessons, GET /lessons/{id}, POST /lessons/{id}/steps/{step}/open, POST /exercises,
        POST /lessons/{id}/steps/{step}/prediction, POST /lessons/{id}/steps/{step}/check""",
    "reader": """GET /networks/{id}, GET /networks/{id}/weights, GET /networks/{id}/activations,
        GET /networks/{id}/histograms, POST /networks/{id}/landscape,
        GET /networks/{id}/deltas, POST /networks/{id}/trace, POST /networks/{id}/microscope,
        POST /networks/{id}/predict, GET /networks/{id}/data, GET /networks/{id}/export,
        GET /networks/{id}/history, GET /networks/{id}/diagnosis, POST /networks/{id}/fork,
        POST /networks/{id}/gradients, POST /networks/{id}/check, GET /tables/{id},
        GET /networks/{id}/static-graph,
        GET /challenges/{id}, POST /challenges/{id}/network,
        GET /sweeps/{id}, POST /sweeps/{id}/runs/{number}/network,
        GET /exercises/{id}, POST /exercises/{id}/network""",
    "class member": "POST /challenges/{id}/entries, POST /inbox/{id}/open, POST /inbox/{id}/submit",
    "network owner": """PATCH /networks/{id}, DELETE /networks/{id}, PUT /networks/{id}/weights,
        PATCH /networks/{id}/weights, POST /networks/{id}/undo, POST /networks/{id}/step,
        POST /networks/{id}/play, POST /networks/{id}/pause, POST /networks/{id}/reset,
        POST /networks/{id}/rewind, POST /networks/{id}/share, POST /networks/{id}/sweeps,
        POST /networks/{id}/snapshots, POST /networks/{id}/snapshots/batch""",
    "owner": """PATCH /tables/{id}, DELETE /tables/{id}, DELETE /shares/{id},
        POST /exercises/{id}/answers, POST /sweeps/{id}/cancel,
        POST /sweeps/{id}/resume, DELETE /sweeps/{id}""",
    "teacher": """GET /classes, POST /classes, GET /classes/{code}, PATCH /classes/{code},
        DELETE /classes/{code}, GET /classes/{code}/wall, POST /classes/{code}/pause,
        POST /classes/{code}/handouts, GET /classes/{code}/students/{id}/networks,
        POST /classes/{code}/students/{id}/token, DELETE /classes/{code}/students/{id},
        DELETE /classes/{code}/students/{id}/tokens,
        GET /classes/{code}/roster, POST /classes/{code}/roster,
        PATCH /classes/{code}/students/{id}, GET /classes/{code}/inbox,
        GET /classes/{code}/inbox/{id}, DELETE /classes/{code}/inbox/{id},
        POST /classes/{code}/inbox/{id}/restore, POST /classes/{code}/assignments,
        PATCH /classes/{code}/assignments/{id}, GET /classes/{code}/gradebook,
        PUT /classes/{code}/assignments/{id}/extensions/{student}, POST /submissions/{id}/open,
        GET /classes/{code}/challenges, POST /classes/{code}/challenges,
        GET /challenges/{id}/results, DELETE /challenges/{id}, GET /lesson-problems,
        GET /lesson-format, GET /lesson-files, GET /lesson-files/{name}, PUT /lesson-files/{name},
        DELETE /lesson-files/{name}, POST /lesson-previews, GET /networks/{id}/lesson-step,
        GET /lesson-images, POST /lesson-images, DELETE /lesson-images/{name},
        GET /classes/{code}/progress, GET /classes/{code}/marks, GET /worksheets""",
}
ACCESS_RULES = {
    route.strip(): rule for rule, routes in ROUTES_BY_RULE.items() for route in routes.split(",")
}
SLOWEST_PLAYBACK = {"steps_per_second": 0.001}
VALID_BODIES = {
    "PATCH /networks/{id}": {"seed": 5},
    "PATCH /networks/{id}/weights": {"layer": 1, "unit": 0, "value": 0.5},
    "POST /networks/{id}/play": SLOWEST_PLAYBACK,
    "POST /networks/{id}/rewind": {"step": 1},
    "POST /networks/{id}/sweeps": {"vary": {"l2": [0]}, "epochs": 1},
    "PATCH /tables/{id}": {"kinds": {"floor": "category"}},
    "POST /approximations/network": {"expression": "x"},
    "POST /lessons/{id}/steps/{step}/open": {"afresh": True},
    "POST /lessons/{id}/steps/{step}/prediction": {"option": 0},
    "PUT /lesson-files/{name}": {"source": MINIMAL_LESSON},
    "POST /lesson-previews": {"source": MINIMAL_LESSON},
    **{
        f"POST /networks/{{id}}/{action}": {"samples": [0]}
        for action in ("trace", "microscope", "gradients")
    },
    "POST /networks/{id}/check": {"samples": [0], "layers": [{}, {}, {"db": [1]}]},
    "POST /networks/{id}/predict": {"x": [[0, 1]]},
    "POST /networks/{id}/landscape": {
        "axes": [{"layer": 1, "unit": 0, "input": 0}, {"layer": 1, "unit": 0}],
        "size": 3,
    },
    "POST /derivatives": {"expression": "x^2", "at": {"x": 1}},
    "POST /classes": {"name": "New"},
    "PATCH /classes/{code}": {"state": "closed"},
    "POST /classes/{code}/challenges": {"title": "New"},
    "PATCH /classes/{code}/students/{id}": {"student_id": "007"},
    "POST /classes/{code}/assignments": {"title": "New", "exercise": "forward"},
    "PATCH /classes/{code}/assignments/{id}": {"max_attempts": 2},
    "PUT /classes/{code}/assignments/{id}/extensions/{student}": {"max_attempts": 9},
    "POST /challenges/{id}/entries": {"layers": [{"units": 1, "activation": "sigmoid"}]},
}


def list_operations():
    """Returns the OpenAPI operation of each route, by "METHOD /path"."""
    return {
        f"{method.upper()} {path.removeprefix('/api/v1')}": operation
        for path, operations in create_api().openapi()["paths"].items()
        for method, operation in operations.items()
    }


def create_resources(teacher, kind):
    """Creates a student with a resource of `kind`. Returns the student and the path parameters."""
    class_code = teacher.create_class()
    owner = teacher.join(class_code, "Ada")
    student_id = parse_success(owner.get("/me"))["student_id"]

    def create_submission():
        submit_exercise(owner, assign(teacher, class_code, exercise="forward"))
        return owner.get("/inbox").json()[0]["submissions"][0]["id"]

    factories = {
        "networks": lambda: owner.create().id,
        "shares": lambda: owner.create().post("/share")["id"],
        "lessons": lambda: "neuron",
        "exercises": lambda: owner.post("/exercises", json={}).json()["id"],
        "sweeps": lambda: owner.create().post("/sweeps", vary={"l2": [0]}, epochs=1)["id"],
        "tables": lambda: upload_table(owner)["id"],
        "classes": lambda: student_id,
        "inbox": lambda: assign(teacher, class_code, lesson="neuron", max_attempts=3),
        "submissions": create_submission,
        "challenges": lambda: teacher.post(
            f"/classes/{class_code}/challenges", json={"title": "c"}
        ).json()["id"],
    }
    return owner, {
        "code": class_code,
        "student": student_id,
        "step": "and",
        "number": 0,
        "name": create_named_resource(teacher, kind),
        "id": factories[kind]() if kind in factories else None,
    }


class ValidRequest:
    """A request for `route` that succeeds, in a new class whose `student` has a trained network.

    The network is playing or rewound, so that most changes have a run to stop or to preserve.
    """

    def __init__(self, teacher, route, is_playing=False):
        self._teacher, self._route, self._send_indices = teacher, route, itertools.count()
        self._method, self._path = route.split()
        is_about_item = "/inbox/" in self._path or "/assignments/" in self._path
        self._kind = "inbox" if is_about_item else self._path.split("/")[1]
        self.student, self._path_parameters = create_resources(teacher, self._kind)
        self.class_code = self._path_parameters["code"]
        self._options = self._prepare_options(self._prepare_network(is_playing))

    def send(self, client=None):
        """By default, the teacher sends the teacher's routes, and the student all others."""
        client = client or (
            self._teacher if ACCESS_RULES[self._route] == "teacher" else self.student
        )
        options = self._options
        if self._path.endswith("/join"):
            options = {"json": {"name": f"Student {next(self._send_indices)}"}}
        return client.request(self._method, self._path.format(**self._path_parameters), **options)

    def _prepare_network(self, is_playing):
        student = self.student
        match self._kind:
            case "lessons":
                opened_step = parse_success(student.post("/lessons/neuron/steps/and/open"))
                network = Network(student, opened_step["network"])
            case "networks":
                network = Network(student, self._path_parameters["id"])
            case _:
                network = student.create()
        network.patch(seed=3)
        network.step(steps=30)
        if is_playing:
            network.post("/play", **SLOWEST_PLAYBACK)
            wait_until(lambda: network.get()["step"] == 31)
            network.patch(name="Saved")
        else:
            network.post("/rewind", step=10)
        return network

    def _prepare_options(self, network):
        """Returns the keyword arguments of `httpx.Client.request`."""
        resource_path = f"/{self._kind}/{self._path_parameters['id']}"
        if self._kind == "sweeps":
            self.student.get(f"{resource_path}?wait=true")
        match self._route:
            case "POST /tables":
                return {"files": {"file": build_sample_csv().encode()}}
            case "POST /lesson-images":
                return {"files": {"file": ("figure.png", build_image())}}
            case "POST /classes/{code}/roster":
                return {"files": {"file": b"id,name\n1,Ada\n2,Bo"}}
            case "POST /inbox/{id}/submit":
                self.student.post("/lessons/neuron/steps/unit/check", json={"answer": 0.731})
            case "POST /classes/{code}/inbox/{id}/restore":
                self._teacher.delete(f"/classes/{self.class_code}{resource_path}")
            case "POST /imports":
                return {"json": network.get("/export")}
            case "POST /imports/onnx" | "POST /imports/onnx/summary":
                file = base64.b64encode(
                    self.student.get(f"{network.path}/export?format=onnx").content
                )
                return {
                    "json": {"file": file.decode()}
                    | ({} if "summary" in self._path else {"data": {}})
                }
            case "POST /networks/{id}/snapshots" | "POST /networks/{id}/snapshots/batch":
                snapshot = {"step": 20, "weights": network.get_weights(step=0)}
                return {"json": {"snapshots": [snapshot]} if "batch" in self._path else snapshot}
            case "PUT /networks/{id}/weights":
                return {"json": {"weights": network.get_weights(step=0)}}
            case "POST /classes/{code}/handouts":
                return {"json": {"network": self._teacher.create().id}}
            case "POST /lessons/{id}/steps/{step}/check":
                self._path_parameters["step"] = "unit"
                return {"json": {"answer": 0.731}}
            case "POST /exercises/{id}/answers" | "POST /exercises/{id}/network":
                questions = parse_success(self.student.get(resource_path))["problem"]["questions"]
                answers = [[0] * question["rows"] * question["columns"] for question in questions]
                options = {"json": {"answers": answers}}
                if self._path.endswith("/network"):
                    parse_success(self.student.post(f"{resource_path}/answers", **options))
                return options
        return {"json": VALID_BODIES.get(self._route, {})}
