"""Responses for page URLs and static files."""

import pytest


def test_license_notices_cover_the_bundled_libraries(server):
    notices = server.api.get(f"{server.url}static/notices.txt")
    assert notices.headers["cache-control"] == "no-cache"
    for expected_text in ("preact", "katex", "swagger-ui", "SIL OPEN FONT LICENSE"):
        assert expected_text in notices.text


@pytest.mark.parametrize("path", ["Lessons", "lessons/", "lessons."])
def test_mistyped_page_path_is_redirected(server, api, path):
    response = api.get(f"{server.url}{path}?a=1", headers={"accept": "text/html"})
    assert response.next_request.url == f"{server.url}lessons?a=1"
