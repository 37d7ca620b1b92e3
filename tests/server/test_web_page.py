"""Drives the page in headless Chromium. With HQ_SCREENSHOTS=FOLDER it leaves pictures of what it saw."""

import os
import re
import shutil
from pathlib import Path

from daemon import PASSWORDS, ROOT, TIMEOUT_SECONDS, DaemonCase
from playwright.sync_api import expect, sync_playwright
from web_client import ENDLESS, NUMBERS

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
REPORT = """\
SELECT c.city, count(*) AS orders, sum(o.quantity * o.price) AS revenue
FROM shop.orders o
JOIN shop.customers c ON c.id = o.customer_id
JOIN (SELECT DISTINCT day FROM shop.daily_revenue) d ON d.day = o.day
GROUP BY c.city
ORDER BY revenue DESC"""


class Page(DaemonCase):
    services = ("web",)
    users = True

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        example = (ROOT / "docs/examples/daily_revenue.hql").read_text()
        cls.daemon.sql(example.replace("'docs/", f"'{ROOT}/docs/"))
        cls.url = f"http://127.0.0.1:{cls.daemon.ports['web']}/"
        if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
            raise AssertionError("Chromium is missing: run tools/setup --tests")
        launcher = cls.enterClassContext(sync_playwright()).chromium
        # Chromium does not start as root with its sandbox.
        cls.browser = launcher.launch(executable_path=chromium, args=QUIET, chromium_sandbox=os.geteuid() != 0)
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=TIMEOUT_SECONDS * 1000)

    def open(self, user="admin", width=1280, height=760, **options):
        context = self.browser.new_context(viewport={"width": width, "height": height}, locale="en-GB", **options)
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self.page = context.new_page()
        faults = []
        self.addCleanup(self.assertEqual, faults, [])
        self.addCleanup(context.close)
        self.page.on("pageerror", faults.append)
        self.page.on("console", lambda line: "Failed to load resource" in line.text or faults.append(line.text))
        self.page.on("request", lambda request: self.url in request.url or faults.append(request.url))
        self.page.goto(self.url)
        if user:
            self.sign_in(user, PASSWORDS[user])
            expect(self.page.get_by_text("Nothing has run yet")).to_be_visible()
        return self.page

    def sign_in(self, user, password):
        self.page.get_by_label("User").fill(user)
        self.page.get_by_label("Password").fill(password)
        self.page.keyboard.press("Enter")

    def submit(self, text, state="succeeded"):
        self.page.get_by_label("HiveQL").fill(text)
        with self.page.expect_response(re.compile("/run$")):
            self.page.keyboard.press("Control+Enter")
        expect(self.page.get_by_role("status")).to_have_text(state)

    def expect_rows(self, *cells):
        expect(self.page.get_by_role("region", name="Rows").locator("td")).to_have_text(list(cells))

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def picture(self, name):
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth - innerWidth"), 0, name)
        if folder := os.environ.get("HQ_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)

    def test_signing_in_and_out(self):
        page = self.open(user=None)
        self.sign_in("bob", "guess")
        expect(page.get_by_role("alert")).to_have_text("The user or the password is wrong.")
        self.picture("wrong-password")
        self.sign_in("bob", PASSWORDS["bob"])
        expect(page.get_by_text("Nothing has run yet")).to_be_visible()
        self.picture("empty-console")
        self.click("History", "link")
        expect(page.get_by_text("No statements yet")).to_be_visible()
        self.picture("empty-history")
        self.click("Sign out")
        expect(page.get_by_label("Password")).to_be_visible()
        page.reload()
        expect(page.get_by_label("Password")).to_be_visible()

    def test_a_query_its_rows_its_csv_and_its_stages(self):
        page = self.open()
        self.submit(REPORT)
        self.expect_rows("Oslo", "4", "67.75", "Lyon", "2", "17.25", "Porto", "1", "5.00")
        self.click("Columns of orders")
        expect(page.locator("#tree .column").last).to_have_text("pricedecimal(8,2)")
        self.picture("rows")
        with page.expect_download() as download:
            self.click("Download CSV")
        self.assertEqual(download.value.suggested_filename, "result.csv")
        self.assertEqual(
            Path(download.value.path()).read_text(), "c.city,orders,revenue\nOslo,4,67.75\nLyon,2,17.25\nPorto,1,5.00\n"
        )

        self.click("Stages and times", "link")
        plan = self.daemon.sql(f"explain {REPORT}").split("STAGE PLANS")[0]
        stages = re.findall(r"^  (Stage-\d+)", plan, re.MULTILINE)
        expect(page.locator(".stage.finished .name")).to_have_text(stages)
        expect(page.locator(".arrow")).to_have_count(plan.count("Stage-") - len(stages))
        scan = page.get_by_role("row").filter(has_text="table: shop.orders").get_by_role("cell")
        expect(scan.nth(2)).to_have_text(re.compile(r"^[\d.]+ m?s$"))
        self.picture("statement")
        page.get_by_role("button", name="Stage-0, Fetch").press("Enter")
        expect(page.locator(":focus")).to_have_text("Stage-0Fetch")

    def test_browsing_a_table(self):
        page = self.open()
        page.get_by_label("Filter tables").fill("daily")
        expect(page.locator("#tree a")).to_have_text(["daily_revenue"])
        self.click("daily_revenue", "link")
        expect(page.get_by_role("row").last).to_contain_text("daypartition keystring")
        expect(page.locator("#view pre").first).to_have_text("day=2024-03-01 day=2024-03-02")
        self.picture("table")
        self.click("Show rows")
        expect(page.get_by_role("region", name="Rows").locator("tbody tr")).to_have_count(6)
        page.goto(f"{self.url}#/tables/shop/missing")
        expect(page.locator("#view .notice")).to_have_text("There is no table shop.missing.")

    def test_paging_and_the_session_survive_a_reload(self):
        page = self.open()
        self.submit(f"use shop; select n from {NUMBERS.format(201)} t order by n")
        page.reload()
        expect(page.locator("#database")).to_have_text("shop")
        page.get_by_role("button", name="Next").press("Enter")
        self.expect_rows(*map(str, range(101, 201)))
        self.picture("pages")
        page.keyboard.press("Enter")
        self.expect_rows("201")
        expect(page.get_by_role("button", name="Previous")).to_be_focused()

    def test_errors_and_empty_results(self):
        page = self.open()
        self.submit("select 1;\nselect cty from shop.customers", "failed")
        expect(page.locator("div.notice.failed")).to_contain_text("[Error 10004]")
        expect(page.locator(".excerpt span, .excerpt mark")).to_have_text(["line 2", "cty"])
        self.picture("error")
        self.submit("select * from shop.customers where id < 0")
        expect(page.get_by_text("No rows")).to_be_visible()
        self.picture("no-rows")

    def test_cancelling_from_the_console_and_from_the_history(self):
        alice = self.open("alice")
        self.submit(ENDLESS, "running")
        self.picture("running")
        alice.keyboard.press("Escape")
        expect(alice.get_by_role("status")).to_have_text("cancelled")
        self.submit(ENDLESS, "running")

        admin = self.open("admin")
        self.click("History", "link")
        expect(admin.locator("#running td").nth(2)).to_have_text("alice")
        self.picture("history")
        admin.locator("#running a").click()
        expect(admin.locator(".stage.running").first).to_be_visible()
        self.picture("running-statement")
        self.click("Cancel")
        expect(admin.locator("#view .badge")).to_have_text("cancelled")
        expect(admin.locator(".stage.stopped").first).to_be_visible()
        expect(alice.get_by_role("status")).to_have_text("cancelled")

    def test_names_and_values_are_text(self):
        page = self.open()
        self.submit(
            f"create table odd (`<b>x` string comment '{MARKUP}'); insert into odd values ('{MARKUP}'), (''), (null)"
        )
        self.click("odd", "link")
        expect(page.locator("#view td")).to_have_text(["<b>x", "string", MARKUP])
        self.click("Show rows")
        self.expect_rows(MARKUP, "", "NULL")
        expect(page.locator("#result td.null")).to_have_count(1)
        self.picture("markup")
        self.submit(f"select assert_true(`<b>x` = '{MARKUP}'), `{MARKUP}` from odd", "failed")
        self.click("Stages and times", "link")
        expect(page.locator("#view .notice")).to_contain_text("<img src=x")
        self.assertEqual(page.locator("main img, main b, aside img, aside b").count(), 0)

    def test_the_keyboard_alone(self):
        page = self.open(user=None)

        def tab_to(locator):
            expect(locator).to_be_visible()
            for _ in range(40):
                if locator.evaluate("element => element === document.activeElement"):
                    return page.keyboard.press("Enter")
                page.keyboard.press("Shift+Tab")
            self.fail(f"Tab does not reach {locator}")

        expect(page.get_by_label("User")).to_be_focused()
        page.keyboard.type("admin")
        page.keyboard.press("Tab")
        page.keyboard.type(PASSWORDS["admin"] + "\n")
        expect(page.get_by_label("HiveQL")).to_be_focused()
        tab_to(page.get_by_role("link", name="customers"))
        expect(page.get_by_role("button", name="Show rows")).to_be_visible()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#result")).to_contain_text("Porto")
        tab_to(page.get_by_role("link", name="History"))
        expect(page.locator("#past a").first).to_have_text("SELECT * FROM `shop`.`customers` LIMIT 100")

    def test_a_narrow_dark_screen_and_a_lost_connection(self):
        page = self.open(width=375, height=700, color_scheme="dark")
        self.submit(REPORT)
        expect(page.locator("#result")).to_contain_text("Oslo")
        self.picture("narrow-rows")
        self.click("Stages and times", "link")
        expect(page.locator(".stage").first).to_be_visible()
        self.picture("narrow-statement")
        self.click("History", "link")
        expect(page.locator("#past a").first).to_be_visible()
        page.context.set_offline(True)
        expect(page.get_by_role("alert")).to_have_text("hqd does not answer.")
        self.picture("narrow-history-offline")
        page.context.set_offline(False)
        expect(page.get_by_role("alert")).to_be_hidden()
