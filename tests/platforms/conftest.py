"""The slow platforms. `.ci/platforms` installs what they need, and runs them."""

from tests.browser.conftest import browser, page  # noqa: F401
