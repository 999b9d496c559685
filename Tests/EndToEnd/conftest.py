"""Fixtures that start the built programs. Servers listen on loopback, on ports that the system picks."""

import shutil

import pytest
from origin import Origin
from playwright.sync_api import sync_playwright
from programs import SCENES, Server
from stores import S3, WEED, Receiver, Redis
from xibs import document


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Keeps the jobs of a test's servers out of the user's home."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    return folder / "viewraster"


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*options, **environment):
        servers.append(Server(tmp_path / f"server{len(servers)}.log", *options, **environment))
        return servers[-1]

    yield start
    for server in servers:
        server.process.kill()
        server.process.wait()


@pytest.fixture
def server(serve):
    return serve("--assets", SCENES / "assets")


@pytest.fixture
def origin():
    server = Origin()
    yield server
    server.close()


@pytest.fixture
def receiver():
    server = Receiver()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path / "redis")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    if not WEED:
        pytest.skip("SeaweedFS is absent, and make test installs it only where micromamba is")
    server = S3(tmp_path_factory.mktemp("s3"))
    yield server
    server.close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def xib(tmp_path):
    def save(objects, extra="", name="a.xib", **keys):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(document(objects, extra, **keys))
        return tmp_path / name

    return save
