"""Fixtures that start the built programs. Servers listen on loopback, on ports that the system picks."""

import shutil

import pytest
from origin import Origin
from playwright.sync_api import sync_playwright
from programs import SCENES, Server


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


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
