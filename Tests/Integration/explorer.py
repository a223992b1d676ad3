#!/usr/bin/env python3
"""Use a built chargraph's explorer page in Chromium, as a person would."""

import base64
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

BINARY = str(Path(sys.argv.pop(1)).resolve())
SAMPLE = json.loads((Path(__file__).parents[2] / "Resources" / "looney.json").read_text())
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==")
# A canvas cannot be asked what it says, so this keeps the labels of its last frame.
LABEL_SPY = """
const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...box) {
  if (this.canvas.id === "graph") window.labels = [];
  clearRect.apply(this, box);
};
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, widest) {
  const size = this.measureText(text), half = Math.min(size.width, widest) / 2;
  const [top, bottom] = [y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent];
  window.labels.push({ text, x, y, left: x - half, right: x + half, top, bottom });
  fillText.call(this, text, x, y, widest);
};
"""


class Explorer(unittest.TestCase):
    browser: Browser
    page: Page

    @classmethod
    def setUpClass(cls) -> None:
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

    def open(self, document: object, *flags: str, **device: Any) -> None:
        """Every request is answered here, and noted in `self.requests`."""
        folder = self.enterContext(tempfile.TemporaryDirectory())
        Path(folder, "in.json").write_text(json.dumps(document))
        for call in (["import", "in.json"], ["draw", "-o", "graph.html", *flags]):
            subprocess.run(
                [BINARY, *call, "--db", "db"], cwd=folder, check=True, capture_output=True
            )
        context = self.browser.new_context(offline=True, reduced_motion="reduce", **device)
        self.addCleanup(context.close)
        self.page, self.requests = context.new_page(), list[str]()
        troubles: list[object] = []
        self.addCleanup(lambda: self.assertEqual(troubles, []))
        self.page.on("pageerror", lambda error: troubles.append(error))
        self.page.on("dialog", lambda dialog: troubles.append(dialog.message))
        self.page.route("http*://**/*", self.answer)
        self.page.add_init_script(LABEL_SPY)
        self.page.goto(Path(folder, "graph.html").as_uri())

    def answer(self, route: Any) -> None:
        self.requests.append(route.request.url)
        route.fulfill(body=PIXEL, content_type="image/gif")

    @property
    def panel(self) -> Locator:
        return self.page.get_by_role("complementary")

    def labels(self) -> dict[str, dict[str, float]]:
        self.page.wait_for_selector("canvas[aria-busy=false]")
        return {label["text"]: label for label in self.page.evaluate("window.labels")}

    def search(self, text: str) -> None:
        self.page.get_by_role("searchbox").fill(text)
        self.page.keyboard.press("Enter")

    def expect_heading(self, text: str) -> None:
        expect(self.panel.get_by_role("heading", level=2)).to_have_text(text)

    def centre(self) -> tuple[float, float]:
        self.labels()
        box = self.page.locator("canvas").bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def test_the_selection_survives_reload_and_back(self) -> None:
        self.open(SAMPLE)
        self.search("lola")
        self.expect_heading("Lola Bunny")
        expect(self.panel).to_contain_text("rabbit")
        self.panel.get_by_role("button", name="Bugs Bunny").click()
        self.page.reload()
        self.expect_heading("Bugs Bunny")
        self.page.go_back()
        self.expect_heading("Lola Bunny")
        self.assertEqual(set(self.labels()), {"Lola Bunny", "Bugs Bunny"})
        self.assertEqual(self.requests, [])

    def test_a_path_names_its_relations_and_obeys_the_legend(self) -> None:
        self.open(SAMPLE)
        self.search("lola")
        self.panel.get_by_role("button", name="Find a path").click()
        self.search("elmer")
        steps = ["Lola Bunny", "↕ friendsBugs Bunny", "↕ enemiesElmer Fudd"]
        expect(self.panel.get_by_role("listitem")).to_have_text(steps)
        self.page.get_by_role("group", name="Relations").get_by_text("enemies").click()
        expect(self.panel).to_contain_text("No path")

    def test_the_legend_hides_a_group(self) -> None:
        self.open(SAMPLE, "--color-by", "species")
        everyone = set(self.labels())
        self.page.get_by_role("group", name="species").get_by_text("rabbit").click()
        self.page.mouse.move(0, 0)
        self.assertEqual(everyone - set(self.labels()), {"Bugs Bunny", "Lola Bunny"})

    def test_labels_grow_in_number_and_never_overlap(self) -> None:
        self.open([{"id": n, "name": f"Member {n}", "friends": [n // 3]} for n in range(1, 700)])
        far = self.labels()
        for _ in range(4):
            self.page.get_by_role("button", name="Zoom in").click()
        near = self.labels()
        self.assertGreater(len(set(near) - set(far)), 10)
        for boxes in (list(far.values()), list(near.values())):
            for place, a in enumerate(boxes):
                for b in boxes[:place]:
                    across = a["left"] < b["right"] and b["left"] < a["right"]
                    self.assertFalse(across and a["top"] < b["bottom"] and b["top"] < a["bottom"])

    def test_the_mouse_hovers_drags_and_clicks(self) -> None:
        self.open([{"id": 1, "name": "Hub", "friends": [2, 3, 4, 5, 6, 7]}])
        x, y = self.centre()
        before = self.labels()["Hub"]["x"]
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 40, y)
        self.page.mouse.up()
        self.assertAlmostEqual(self.labels()["Hub"]["x"], before + 40)
        left, leaf = (
            self.page.locator("canvas").evaluate("c => c.offsetParent.offsetLeft"),
            self.labels()["4"],
        )
        self.page.mouse.move(left + leaf["x"], leaf["top"] - 8)
        self.assertEqual(set(self.labels()), {"Hub", "4"})
        self.page.mouse.click(left + leaf["x"], leaf["top"] - 8)
        self.expect_heading("4")

    def test_the_keyboard_pans_and_selects(self) -> None:
        self.open(SAMPLE)
        before = self.labels()["Bugs Bunny"]["x"]
        self.page.locator("canvas").press("ArrowLeft")
        self.assertAlmostEqual(self.labels()["Bugs Bunny"]["x"], before + 80)
        for key in ("n", "Enter"):
            self.page.keyboard.press(key)
        self.expect_heading("Bugs Bunny")
        self.page.keyboard.press("Escape")
        expect(self.panel).to_be_hidden()

    def test_a_phone_in_the_dark(self) -> None:
        phone = {"width": 360, "height": 700}
        self.open([{"id": 1, "name": "Solo"}], viewport=phone, has_touch=True, color_scheme="dark")
        self.page.touchscreen.tap(*self.centre())
        self.expect_heading("Solo")
        expect(self.panel).to_be_in_viewport(ratio=1)
        expect(self.page.locator("body")).to_have_css("background-color", "rgb(17, 21, 28)")

    def test_text_stays_text_and_the_policy_holds(self) -> None:
        name = "zed </script><img src=x onerror=alert(1)><!-- {{data}}"
        record = {"id": "#&=", "name": name, name: name, "avatar": "https://example.com/a"}
        self.open([record], "--title", name, "--color-by", name)
        self.search("zed")
        self.page.reload()
        self.expect_heading(name)
        expect(self.page.locator("img")).to_have_count(0)
        self.page.evaluate(
            "new Promise(done => Object.assign(new Image(), "
            "{ onerror: done, onload: done, src: 'https://example.com/b' })).then(() => 0)"
        )
        self.assertEqual(self.requests, [])

    def test_only_web_avatars_load_and_only_on_request(self) -> None:
        records = [
            {"id": 1, "name": "Ann", "avatar": "https://example.com/a", "friends": [2]},
            {"id": 2, "name": "Bo", "avatar": "file:///b.png"},
        ]
        self.open(records, "--avatars")
        self.search("ann")
        expect(self.panel.locator("img")).to_have_js_property("naturalWidth", 1)
        self.assertEqual(set(self.requests), {"https://example.com/a"})
        self.assertNotIn("b.png", self.page.content())

    def test_the_slider_grows_the_network_and_moves_nobody(self) -> None:
        rows = [("Ann", "Bo", 1, 2), ("Ann", "Bo", 2, 3), ("Ann", "Cy", 10, 4)]
        self.open(
            [dict(zip(("source", "target", "book", "weight"), row, strict=True)) for row in rows],
            "--time",
            "book",
        )
        before = self.labels()
        self.page.get_by_role("slider", name="book").press("ArrowLeft")
        expect(self.page.get_by_role("group", name="Time")).to_contain_text("Up to book 2")
        self.assertEqual(self.labels(), {name: before[name] for name in ("Ann", "Bo")})
        self.page.get_by_role("slider").press("End")
        self.search("ann")
        ties = ["Bo5book 1, weight 2book 2, weight 3", "Cy4book 10"]
        expect(self.panel.get_by_role("listitem")).to_have_text(ties)
        self.page.get_by_label("Only this").check()
        expect(self.panel.get_by_role("listitem")).to_have_text(ties[1:])

    def test_a_card_reads_as_english_and_keeps_addresses_below(self) -> None:
        links = [
            {"source": "a", "target": "b", "relation": name} for name in ("parentOf", "serves")
        ]
        nodes = [
            {"id": "a", "name": "Ann"},
            {"id": "b", "name": "Bo", "wiki": "https://example.com/bo"},
        ]
        self.open({"directed": True, "nodes": nodes, "links": links})
        self.search("bo")
        titles = ["parent of Bo (1)", "listed under “serves” by (1)"]
        expect(self.panel.get_by_role("heading", level=3)).to_have_text(titles)
        expect(self.panel.get_by_text("example.com")).to_be_hidden()
        self.panel.get_by_text("Addresses").click()
        expect(self.panel.get_by_text("example.com")).to_be_visible()

    def test_a_page_says_who_is_left_out(self) -> None:
        self.open(SAMPLE, "--limit", "5")
        expect(self.page.get_by_text("The 5 best-ranked of 12 characters")).to_be_visible()

    def test_a_page_of_nobody_opens(self) -> None:
        self.open(SAMPLE, "--where", "species=dodo")
        self.assertEqual(self.labels(), {})
        expect(self.page.get_by_text("0 characters")).to_be_visible()


if __name__ == "__main__":
    unittest.main()
