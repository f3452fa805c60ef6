"""Serving and building the site, through the command."""

import http.client
import re
import socket
import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from ishiban.cli import site
from ishiban.cli.main import main
from ishiban.cli.serve import SiteServer
from tools.site.assemble import write_archive
from tools.toolchain import PACKAGE

PUBLIC_URL = 'https://example.org/a&b"<c>/'


@pytest.fixture(scope="module", autouse=True)
def archive():
    return write_archive()


@pytest.fixture(scope="module")
def served(archive):
    options = ["--port", "0", "--no-browser", "--public-url", PUBLIC_URL]
    command = [sys.executable, "-m", "ishiban", *options]
    with subprocess.Popen(command, cwd=PACKAGE.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield urlsplit(server.stdout.readline().strip())
        finally:
            server.terminate()


def get(address, path):
    connection = http.client.HTTPConnection(address.hostname, address.port)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.getheader("Content-Type"), response.read()


def public_url_in(page):
    found = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if ("name", "ishiban-public-url") in attributes:
                found.append(dict(attributes)["content"])

    Parser().feed(page.decode())
    return found


def refusal(capsys, *arguments):
    try:
        status = main(arguments)
    except SystemExit as exit:
        status = exit.code
    output, errors = capsys.readouterr()
    assert (status, output, errors.count("\n")) == (2, "", 1)
    return errors


def test_the_page_and_its_runtime_are_served(served, built_site):
    status, kind, page = get(served, "/?fbclid=x")
    assert (status, kind, public_url_in(page)) == (200, "text/html; charset=utf-8", [PUBLIC_URL])
    (wasm,) = (path for path in built_site if path.endswith(".wasm"))
    assert get(served, f"/{wasm}") == (200, "application/wasm", built_site[wasm])


@pytest.mark.parametrize(
    "path", ["/site.zip", "/main.py", "/ishiban/", "/../pyproject.toml", "/%2e%2e/LICENSE", "/%00"]
)
def test_nothing_else_is_served(served, path):
    assert get(served, path)[0] == 404


def test_the_server_listens_on_loopback_only():
    with SiteServer({}, port=0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_is_an_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in refusal(capsys, "--port", port, "--no-browser")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "65536"], "65536"),
        (["--port", "-1"], "--port"),
        (["play"], "play"),
        (["build"], "DIR"),
        (["engine", "chess"], "chess"),
    ],
)
def test_bad_arguments_get_one_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)


@pytest.mark.parametrize(
    "url",
    ["example.org", "javascript:x", "https://", "https://a/#b", "https://a:b/", "http://a\nb"],
)
def test_a_bad_public_url_writes_nothing(capsys, tmp_path, url):
    assert "http or https" in refusal(capsys, "build", str(tmp_path), "--public-url", url)
    assert not list(tmp_path.iterdir())


def test_a_missing_site_says_how_to_build_it(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(site, "ARCHIVE", tmp_path / "site.zip")
    assert "python -m tools site" in refusal(capsys, "build", str(tmp_path))


def test_building_onto_a_file_is_refused(capsys, tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert "cannot write" in refusal(capsys, "build", str(tmp_path / "taken"))
    assert (tmp_path / "taken").read_text() == "mine"


def test_a_build_replaces_the_last_and_keeps_other_files(tmp_path, archive):
    (tmp_path / "app-0123456789ab").mkdir()
    (tmp_path / "CNAME").write_text("example.org")
    assert main(["build", str(tmp_path), "--public-url", PUBLIC_URL]) == 0

    written = {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("*")}
    wanted = {name.partition("/")[0] for name in zipfile.ZipFile(archive).namelist()}
    assert written == wanted | {"CNAME", "ishiban.html"}
    single = (tmp_path / "ishiban.html").read_bytes()
    assert len(single) <= 10_000_000
    assert public_url_in(single[:20_000]) == [PUBLIC_URL]


def connect_sources(page):
    policy = re.search(r'Content-Security-Policy" content="([^"]*)', page.read_text("utf-8"))[1]
    return "".join(re.findall("connect-src ([^;]*)", policy)).split()


def test_the_policy_allows_exactly_the_relays_named(tmp_path):
    first, second = "wss://relay.example.org/nostr", "ws://127.0.0.1:7000"
    assert main(["build", str(tmp_path)]) == 0
    assert connect_sources(tmp_path / "index.html") == ["'self'"]
    assert connect_sources(tmp_path / "ishiban.html") == []
    worker = (tmp_path / "sw.js").read_bytes()

    options = ["--relay", second, "--relay", first]
    assert main(["--relay", first, "build", str(tmp_path), *options]) == 0
    assert connect_sources(tmp_path / "index.html") == ["'self'", first, second]
    assert connect_sources(tmp_path / "ishiban.html") == [first, second]
    assert (tmp_path / "sw.js").read_bytes() != worker


@pytest.mark.parametrize(
    "url",
    ["", "https://a", "wss://", "wss://*.a", "wss://a b", "wss://a/;x", "wss://a:0", "wss://u@a"],
)
def test_a_bad_relay_writes_nothing(capsys, tmp_path, url):
    assert "relay's address" in refusal(capsys, "build", str(tmp_path), "--relay", url)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/?from=a"])
def test_a_links_card_names_its_picture_in_full(built_site, ending):
    page = site.with_public_url(built_site, f"https://example.org/a&b{ending}")["index.html"]
    assert b'"og:image" content="https://example.org/a&amp;b/card.jpg"' in page
    assert built_site["card.jpg"].startswith(b"\xff\xd8")
