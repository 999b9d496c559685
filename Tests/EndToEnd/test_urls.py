"""Assets by URL, from servers on loopback that the tests start."""

import subprocess
from urllib.parse import quote

import pytest
from origin import STAR, Origin
from programs import RENDER, SCENES, multipart, refusal, render, save

FRAME = {"frame": [0, 0, 40, 40]}


@pytest.fixture
def other():
    server = Origin()
    yield server
    server.close()


def showing(*urls, **keys):
    return {"size": [40, 40], "root": {"subviews": [{**FRAME, "image": url, **keys} for url in urls]}}


def local(name="star.png"):
    return render("-", "-", scene=showing(str(SCENES / "assets" / name))).stdout


def test_nothing_is_fetched_or_loaded_unless_it_is_allowed(origin, server):
    scene = {**showing(origin.url + "/a"), "export": {"allow-url": origin.url}}
    assert "--allow-url" in refusal(scene)
    assert server.post("/v1/render", scene).status == 422
    assert server.post(f"/v1/render?allow-url={origin.url}", scene).status == 400
    assert origin.log == []
    command = ["strace", "-e", "trace=openat", RENDER, SCENES / "examples/hello.json", "/dev/null"]
    assert "libcurl" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


@pytest.mark.parametrize(
    "path",
    ["/ok/a", "/ok/a b/é?Content-Type=text/plain#top", "/no/../ok/a", "/ok/a?Location=b/c", "/ok/a?Location=/ok"],
)
def test_what_lies_under_the_prefix_is_drawn(origin, other, path):
    proxies = dict.fromkeys(["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"], other.url)
    scene = showing(origin.url.upper() + path)
    result = render("-", "-", "--allow-url", origin.url + "/ok/", scene=scene, env={**proxies, "no_proxy": ""})
    assert (result.stdout, result.stderr, other.log) == (local(), "", [])


@pytest.mark.parametrize(
    "url",
    [
        "{origin}/okay/a",
        "{origin}/ok/../no/a",
        "{origin}/ok/%2e%2e/no/a",
        "{origin}/ok/..%2Fno/a",
        "{origin}/ok/..;/no/a",
        "{origin}/no?/ok/",
        "{origin}@{host}/ok/a",
        "{other}/ok/a",
        "{other}#{origin}/ok/a",
        "{origin}/ok/a?Location=/no/a",
        "{origin}/ok/a?Location={other}/ok/a",
        "{origin}/ok/a?Location=file://{star}",
    ],
)
def test_nothing_else_is_asked_for(origin, other, url):
    url = url.format(origin=origin.url, other=other.url, host=other.url[7:], star=SCENES / "assets/star.png")
    assert "cannot read the image" in refusal(showing(url), "--allow-url", origin.url + "/ok")
    assert origin.log == ([("/ok/a", 302)] if "Location" in url else []) and other.log == []


@pytest.mark.parametrize(
    "prefix", ["example.invalid", "file:///tmp", "https://*.example.invalid", "http://a.invalid/?b"]
)
def test_a_bad_prefix_is_a_wrong_call(prefix):
    assert render("-", "-", "--allow-url", prefix, scene=FRAME).returncode == 2


@pytest.mark.parametrize(
    "path, words",
    [
        ("/404", "status 404"),
        ("/500", "status 500"),
        ("/page", "web page"),
        ("/loop", "more than 5 times"),
        ("/a?Content-Length=999999", "cannot read"),
        ("/endless", "limit of 1,000,000"),
        ("/gzip", "limit of 1,000,000"),
        ("/drip?Content-Length=2000000", "limit of 1,000,000"),
    ],
)
def test_a_bad_server_is_named(origin, path, words):
    options = ["--allow-url", origin.url, "--max-url-bytes", 1_000_000]
    assert words in refusal(showing(origin.url + path), *options)
    spare = showing(origin.url + path, placeholderImage=origin.url + "/spare")
    assert render("-", "-", *options, scene=spare).stdout == (b"" if "limit" in words else local())


def test_urls_are_fetched_side_by_side_and_once(origin, serve):
    """The server answers none of these until all eight have come."""
    scene = showing(*[f"{origin.url}/{number}/together" for number in range(8)] * 2)
    scene["root"]["subviews"].append({**FRAME, "image": origin.url + "/unseen", "hidden": True})
    assert render("-", "-", "--allow-url", origin.url, scene=scene).returncode == 0
    assert serve("--allow-url", origin.url).post("/v1/render", scene).status == 200
    assert len(origin.log) == 16


def test_the_limits_are_for_a_whole_scene(origin):
    urls = [f"{origin.url}/{number}/a" for number in range(257)]
    assert "limit of 256" in refusal(showing(*urls), "--allow-url", origin.url)
    assert "more bytes" in refusal(showing(*urls[:3]), "--allow-url", origin.url, "--max-url-bytes", 2 * len(STAR))


@pytest.mark.parametrize(
    "headers, statuses",
    [
        ("Cache-Control=max-age=600", [200]),
        ("Cache-Control=public, s-maxage=600, max-age=0", [200]),
        ("Expires=Fri, 01 Jan 2100 00:00:00 GMT", [200]),
        ("Expires=0", [200, 200]),
        ("Cache-Control=max-age=600&Age=600", [200, 200]),
        ("Cache-Control=max-age=600&Date=Mon, 01 Jan 2024 00:00:00 GMT", [200, 200]),
        ("Cache-Control=max-age=600&Vary=Accept, *", [200, 200]),
        ("Cache-Control=max-age=600&Vary=Accept", [200]),
        ("Cache-Control=max-age=600, no-store", [200, 200]),
        ("Cache-Control=max-age=600, private", [200, 200]),
        ('Cache-Control=max-age=600, no-cache&ETag="1"', [200, 304]),
        ("", [200, 200]),
    ],
)
def test_the_cache_honours_the_headers(origin, serve, headers, statuses):
    server = serve("--allow-url", origin.url, "--workers", 1)
    scene = showing(f"{origin.url}/a?{quote(headers, safe='=&')}")
    assert server.post("/v1/render", scene).body == local()
    origin.body = (SCENES / "assets/hills.jpg").read_bytes()
    assert server.post("/v1/render", scene).body == local("hills.jpg" if statuses == [200, 200] else "star.png")
    assert [status for _, status in origin.log] == statuses


def test_the_cache_is_bounded(origin, serve):
    server = serve("--allow-url", origin.url, "--url-cache-bytes", 70_000)
    for name in "abacab":
        assert server.post("/v1/render", showing(f"{origin.url}/{name}?Cache-Control=max-age=600")).status == 200
    assert [path for path, _ in origin.log] == ["/a", "/b", "/c", "/b"]


@pytest.mark.parametrize("path", ["/slow", "/drip"])
def test_a_slow_server_costs_no_worker(origin, serve, path):
    server = serve("--allow-url", origin.url, "--timeout", 2, "--workers", 1)
    workers = server.workers()
    late = server.post("/v1/render", showing(origin.url + path))
    assert late.status == 504 and path in late.json["detail"]
    spare = showing(origin.url + path, placeholderImage=origin.url + "/spare")
    reply = server.post("/v1/render", **multipart([("scene", spare), (origin.url + "/spare", STAR)]))
    assert reply.body == local() and "in time" in reply.headers["X-Render-Warning-Text"]
    assert server.workers() == workers and ("/spare", 200) not in origin.log
    assert "libcurl" not in open(f"/proc/{workers.pop()}/maps").read()


def test_rows_name_urls(origin, tmp_path):
    save(tmp_path / "card.json", showing(origin.url + "/logo", id="a"))
    (tmp_path / "rows.csv").write_text("a.image\n" + f"{origin.url}/a?Cache-Control=max-age=600\n" * 6)
    result = render("batch", "card.json", "out", "--data", "rows.csv", "--allow-url", origin.url, cwd=tmp_path)
    assert result.returncode == 0 and origin.log == [("/a", 200)] and (tmp_path / "out/6.png").read_bytes() == local()


def rows(origin, folder, urls):
    save(folder / "card.json", showing("", id="a", image=None, placeholderImage=str(SCENES / "assets/hills.jpg")))
    (folder / "rows.csv").write_text("\n".join(["a.image", *urls]))
    render("batch", "card.json", "out", "--data", "rows.csv", "--allow-url", origin.url, "--jobs", 1, cwd=folder)
    return [(folder / f"out/{number + 1}.png").read_bytes() for number in range(len(urls))]


def test_a_failed_fetch_spoils_only_its_row(origin, tmp_path):
    origin.failures = [404]
    assert rows(origin, tmp_path, [origin.url + "/a"] * 3) == [local("hills.jpg"), local(), local()]


def test_each_row_fetches_what_may_not_be_stored(origin, tmp_path):
    rows(origin, tmp_path, [origin.url + "/a?Cache-Control=no-store"] * 3)
    assert len(origin.log) == 3


def test_equivalent_urls_are_different_files(origin, tmp_path):
    rows(origin, tmp_path, [f"{origin.url}/{name}?Cache-Control=max-age=600" for name in ("\u00e9", "e\u0301")])
    assert [path.upper() for path, _ in origin.log] == ["/%C3%A9", "/E%CC%81"]


@pytest.mark.parametrize(
    "path",
    ["/a?Content-Encoding=aws-chunked", "/a?Content-Encoding=UTF-8", "/packed?Content-Encoding=gzip,aws-chunked"],
)
def test_the_encodings_of_object_stores(origin, path):
    assert render("-", "-", "--allow-url", origin.url, scene=showing(origin.url + path)).stdout == local()


@pytest.mark.parametrize(
    "failures, status, asked", [([500], 200, 2), ([429], 200, 2), ([503, 503], 502, 2), ([404], 422, 1)]
)
def test_a_failing_server_is_asked_once_more(origin, serve, failures, status, asked):
    origin.failures = list(failures)
    reply = serve("--allow-url", origin.url).post("/v1/render", showing(origin.url + "/a"))
    assert (reply.status, len(origin.log)) == (status, asked)
    assert (reply.json and reply.json["code"]) == {200: None, 502: "asset-unavailable", 422: "bad-asset"}[status]


def test_a_server_that_is_gone_gives_502(origin, serve):
    server = serve("--allow-url", origin.url)
    origin.close()
    reply = server.post("/v1/render", showing(origin.url + "/a"))
    assert reply.status == 502 and f'"{reply.json["code"]}"' in server.get("/openapi.json").body.decode()
