"""The notice for a frame that the Content-Security-Policy would refuse."""

import pytest

from tests.support.in_process import InProcessServer

FRAME_HEADERS = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}


@pytest.fixture(scope="module")
def embedding_server(tmp_path_factory):
    origins = "http://Course.test/ https://*.school.test https://lms.test:443 http://a.test:81"
    directory = tmp_path_factory.mktemp("framing")
    with InProcessServer.in_classroom_mode(directory, embed_origins=origins) as server:
        yield server


def get_page(server, path="", **headers):
    return server.api.get(server.url + path, headers=headers)


@pytest.mark.parametrize(
    ("referer", "status"),
    [
        ("http://course.test/week/1", 200),
        ("https://course.test/", 200),
        ("https://maths.school.test/", 200),
        ("https://lms.test/", 200),
        ("http://a.test:81/", 200),
        ("http://class.test/", 200),
        ("http://[", 200),
        ("http://course.test:81/", 403),
        ("http://maths.school.test/", 403),
        ("https://school.test/", 403),
        ("http://localhost:8888/", 403),
    ],
)
def test_only_an_unlisted_origin_gets_the_notice(embedding_server, referer, status):
    assert get_page(embedding_server, Referer=referer, **FRAME_HEADERS).status_code == status


@pytest.mark.parametrize(("language", "text"), [("en", "may not show"), ("zh", "无权")])
def test_notice_names_the_setting_and_has_no_script(server, language, text):
    headers = {"Referer": "https://other.test:8/<b>", "Accept-Language": language}
    response = get_page(server, "gradients", **headers, **FRAME_HEADERS)
    assert "GLASSNET_EMBED_ORIGINS=https://other.test:8<" in response.text
    assert text in response.text
    assert "<script" not in response.text
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "frame-ancestors" not in policy


def test_followed_link_is_not_a_frame(server):
    referer = "http://other.test/"
    assert get_page(server, Referer=referer).status_code == 200
    assert get_page(server, "?embed=1", Referer=referer).status_code == 403
    headers = {"Referer": referer, "Sec-Fetch-Dest": "document"}
    assert get_page(server, "?embed=1", **headers).status_code == 200


def test_undisclosed_origin_gets_the_notice_only_if_none_is_allowed(
    classroom_server, embedding_server
):
    assert "GLASSNET_EMBED_ORIGINS" in get_page(classroom_server, **FRAME_HEADERS).text
    assert get_page(embedding_server, **FRAME_HEADERS).status_code == 200


def test_only_local_mode_allows_loopback_origins(server, classroom_server):
    response = get_page(server, Referer="http://localhost:8888/lab", **FRAME_HEADERS)
    assert "http://localhost:*" in response.headers["content-security-policy"]
    policy = get_page(classroom_server).headers["content-security-policy"]
    assert policy.endswith("frame-ancestors 'self'")
