import pytest

from tests.browser.jupyter import CHROMIUM, SCHOOL, Server, chromium


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium was not found. Install it, or set BOARDKIT_CHROMIUM to its path.")
    with chromium() as found:
        yield found


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def page(browser):
    """A page that may talk to this machine alone, and fails the test if it tries anything else."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    context = browser.new_context(viewport={"width": 1300, "height": 2200}, has_touch=True)
    context.set_default_timeout(60_000)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    inside = ("http://127.0.0.1:", f"http://{SCHOOL}:", "file:", "blob:", "data:")
    context.route(lambda url: not url.startswith(inside), refuse)
    yield context.new_page()
    context.close()
    assert outside == []
