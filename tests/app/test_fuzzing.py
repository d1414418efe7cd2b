"""Valid and invalid requests, generated from the OpenAPI description, for existing resources."""

import itertools
import json
import os

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.main import create_api
from tests.support.routes import ACCESS_RULES, create_resources

CASE_COUNT = int(os.environ.get("CASES", "20"))
SCHEMA = schemathesis.openapi.from_dict(create_api().openapi())
MAX_TRAINING_COUNT = 20
MAX_WORKSHEET_COUNT = 3
CASES_PER_STUDENT = 8  # Otherwise quotas would reject most requests.


def reject_json_constant(constant):
    raise AssertionError(f"{constant} is not JSON")


def limit_training(body):
    for field in ("steps", "epochs"):
        if isinstance(body.get(field), int | float) and body[field] > MAX_TRAINING_COUNT:
            body[field] = MAX_TRAINING_COUNT
    if body.get("until_loss") is not None and not (body.get("steps") or body.get("epochs")):
        body["epochs"] = MAX_TRAINING_COUNT


def limit_worksheets(query):
    """Lowers the default count and any large valid one, and leaves invalid counts unchanged."""
    count = query.get("count", 30) if isinstance(query, dict) else None
    if type(count) is int and MAX_WORKSHEET_COUNT < count <= 300:
        query["count"] = MAX_WORKSHEET_COUNT


@pytest.fixture(scope="module")
def session():
    with requests.Session() as session:
        session.trust_env = False
        yield session


@pytest.mark.slow
@pytest.mark.parametrize("route", ACCESS_RULES)
def test_generated_requests_get_schema_conformant_responses(classroom_server, session, route):
    method, path = route.split()
    operation, case_indices = SCHEMA[f"/api/v1{path}"][method], itertools.count()
    student = path_parameters = None
    cases = operation.as_strategy()
    # Path parameters are replaced below, so without a body or a query all cases are the same.
    has_input = operation.body or operation.query
    if has_input:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE)

    @settings(
        max_examples=CASE_COUNT if has_input else 4,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(cases)
    def send_case(case):
        nonlocal student, path_parameters
        if next(case_indices) % CASES_PER_STUDENT == 0:
            student, path_parameters = create_resources(classroom_server.api, path.split("/")[1])
        token = classroom_server.token if ACCESS_RULES[route] == "teacher" else student.token
        case.path_parameters = {name: path_parameters[name] for name in case.path_parameters}
        if path.endswith(("/step", "/sweeps")) and isinstance(case.body, dict):
            limit_training(case.body)
        if path == "/worksheets":
            limit_worksheets(case.query)
        response = case.call(classroom_server.url, session, {"Authorization": f"Bearer {token}"})
        assert response.status_code < 500, response.text
        if response.content and "json" in response.headers["content-type"][0]:
            json.loads(response.content, parse_constant=reject_json_constant)
        case.validate_response(response, checks=[response_schema_conformance])
        if path.endswith(("/play", "/sweeps")):
            classroom_server.api.post(f"/classes/{path_parameters['code']}/pause")

    send_case()
