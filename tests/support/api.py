"""A REST client, which is the same for an in-process server and a server process."""

import copy

import httpx


class Api(httpx.Client):
    def with_token(self, token):
        """Returns a client that sends `token`, and shares this client's connection pool."""
        client = copy.copy(self)
        client.headers = {"Authorization": f"Bearer {token}"} if token else {}
        client.token = token
        return client

    def create_class(self):
        return parse_success(self.post("/classes", json={"name": "A class"}))["code"]

    def join(self, class_code, name):
        response = self.with_token(None).post(f"/classes/{class_code}/join", json={"name": name})
        return self.with_token(parse_success(response)["token"])

    def create(self, **body):
        return Network(self, parse_success(self.post("/networks", json=body))["id"])


class Network:
    """Requests under /networks/{id}. Each asserts success and returns the parsed body."""

    def __init__(self, api, id):
        self.api, self.id, self.path = api, id, f"/networks/{id}"

    def get(self, path="", **query):
        return parse_success(self.api.get(self.path + path, params=query))

    def post(self, path, **body):
        return parse_success(self.api.post(self.path + path, json=body))

    def patch(self, path="", **body):
        return parse_success(self.api.patch(self.path + path, json=body))

    def step(self, **body):
        return self.post("/step", **body)

    def get_weights(self, **query):
        return self.get("/weights", **query)["weights"]


def parse_success(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()
