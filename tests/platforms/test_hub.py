"""A real JupyterHub on this machine, set up by the steps of docs/jupyterhub.md."""

import re
import secrets
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.browser.installing import install, make_clone, run
from tests.browser.jupyter import command, free_port
from tests.browser.welcome import make_a_move
from tests.helpers import ROOT

NPM = ROOT / ".platforms/proxy/node_modules/.bin"
# A school's own accounts stand here. These learners have a home each, and share one Unix user.
ACCOUNTS = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.ConfigurableHTTPProxy.command = ["{programs}/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{homes}/{{username}}"
c.Spawner.http_timeout = 180
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly"]
"""


def step(language, words):
    page = (ROOT / "docs/jupyterhub.md").read_text("utf-8")
    blocks = re.findall(rf"^   ```{language}\n(.*?)^   ```", page, re.DOTALL | re.MULTILINE)
    return re.sub("(?m)^   ", "", next(block for block in blocks if words in block))


@contextmanager
def hub(scripts, env, url):
    process = subprocess.Popen([scripts / "jupyterhub"], env=env)
    try:
        for _ in range(600):
            with suppress(OSError):
                urllib.request.urlopen(f"{url}/hub/health").close()
                break
            time.sleep(0.2)
        yield
    finally:
        for each in [*psutil.Process(process.pid).children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def test_two_learners_each_get_the_course_and_make_a_move(page):
    scripts, env = install(make_clone(), "jupyterhub")
    run("sh", "-ec", step("sh", "solutions"), env=env)
    assert not [*scripts.parent.rglob("solutions"), *scripts.parent.rglob("teaching.md")]

    url, password, homes = f"http://127.0.0.1:{free_port()}", secrets.token_hex(8), Path.cwd()
    accounts = ACCOUNTS.format(
        url=url, hub=free_port(), proxy=free_port(), programs=NPM, password=password, homes=homes
    )
    Path("jupyterhub_config.py").write_text(accounts + step("text", "default_url"), "utf-8")
    page.set_default_timeout(240_000)
    with hub(scripts, env, url):
        for learner in ("ada", "ben"):
            page.context.clear_cookies()
            tab = page.context.new_page()  # the other learner's server goes on running
            tab.goto(url)
            tab.get_by_label("Username").fill(learner)
            tab.get_by_label("Password").fill(password)
            tab.get_by_role("button", name="Sign in").click()
            tab.wait_for_url(f"**/user/{learner}/**", timeout=240_000)
            make_a_move(tab)
            command(tab, "docmanager:save")
            saved = homes / learner / "boardkit-course/notebooks/00-welcome.ipynb"
            assert '"execution_count": 1' in saved.read_text("utf-8")
            tab.close()
