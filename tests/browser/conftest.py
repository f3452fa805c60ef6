"""The real site, under a sub-path, in Chromium. An outside request or a console error fails."""

import json
import re

import pytest

from ishiban.cli.site import with_public_url
from tests.browser.support import DESKTOP, PATIENCE_MS, PHONE, wait_for_page
from tools.chromium import launch_options
from tools.local_host import LocalHost


class Problems(list):
    """What went wrong in the browser. A test that provokes an error says so with `allow`."""

    def __init__(self):
        self.allowed = []

    def allow(self, pattern):
        self.allowed.append(pattern)

    def watch(self, context, origin):
        def check_request(request):
            if not request.url.startswith((origin, "blob:", "data:", "file:")):
                self.append(f"outside request: {request.url}")

        def check_message(message):
            if message.type == "error":
                self.append(f"{message.text} ({message.location['url'][:200]})")

        context.on("request", check_request)
        context.on("console", check_message)
        context.on("weberror", lambda error: self.append(f"uncaught: {error.error}"))

    def unexpected(self):
        return [text for text in self if not any(re.search(p, text) for p in self.allowed)]


def storing_once(storage):
    """Return a script that fills local storage in the page itself, at its first load.

    Playwright's `storage_state` writes from a page that it closes at once, and on a busy machine
    the last entries never arrive.
    """
    texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in storage.items()}
    return f"""if (location.protocol !== 'about:' && !sessionStorage.stored) {{
        sessionStorage.stored = true;
        Object.assign(localStorage, {json.dumps(texts)});
    }}"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return {**browser_type_launch_args, **launch_options(playwright)}


@pytest.fixture
def host(built_site):
    host = LocalHost(with_public_url(built_site, ""))
    yield host
    host.stop()


@pytest.fixture
def problems():
    problems = Problems()
    yield problems
    assert not problems.unexpected(), "\n".join(problems.unexpected())


@pytest.fixture
def open_app(new_context, host, problems):
    """Open the page in a new browser profile, and return it once Python has drawn it.

    `link` follows the address, as in "#rules=yavalath", or is a whole address. `storage` is put
    in local storage first, and `script` runs before the page at each load. The service worker
    is on only if `offline` is. Other options go to Playwright's `new_context`.
    """
    contexts = []

    def open_app(
        link="",
        *,
        phone=False,
        language="en",
        storage=None,
        script=None,
        offline=False,
        wait=True,
        **options,
    ):
        origin = host.url.removesuffix(host.prefix)
        defaults = {
            **(PHONE if phone else DESKTOP),
            "locale": language,
            "service_workers": "allow" if offline else "block",
        }
        context = new_context(**{**defaults, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS // 2)
        problems.watch(context, f"{origin}/")
        if script:
            context.add_init_script(script)
        page = context.new_page()
        if storage:
            page.add_init_script(storing_once(storage))
        page.goto(link if link.startswith(("http:", "file:")) else host.url + link)
        if wait:
            wait_for_page(page)
        return page

    yield open_app
    for context in contexts:  # before the host stops, or loads in flight would log errors
        context.close()
