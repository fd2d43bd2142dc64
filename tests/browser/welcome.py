"""The first thing that every learner does, however they come in."""

from playwright.sync_api import expect

from tests.browser.jupyter import run_all, space, wait_for_kernel


def make_a_move(page):
    wait_for_kernel(page)
    expect(page.get_by_role("heading", name="Welcome to boardkit")).to_be_visible()
    run_all(page)
    table = page.locator(".bk-panel").nth(1)
    space(table, "a9").click()
    space(table, "b7").click()
    expect(table.locator(".bk-log")).to_contain_text("Player 2 moves")
    return table
