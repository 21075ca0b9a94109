// Exported lessons in Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { answer, choose, chosen, current, folder, geostep, here, open, reply, started, turnTo } from "./desk.js";

geostep(["export", here, "-o", "site"]);
geostep(["export", "segments", "--seed", "ann", "-o", "segments.html"]);
geostep(["export", "segments", "--seed", "ann", "--key", "-o", "key.html"]);
for (const name of ["boxes", "collinear", "cut-off", "far-away", "gjk", "gravity", "minigolf", "one-tenth"]) {
  geostep(["export", name, "-o", `${name}.html`]);
}

test("choices that differ only in their markup are told apart", async () => {
  const lesson = `Lesson(title: "T", pages: [Page(text: "Which?", ask: Choice([Wrong("v"), Right("**v**")]))])`;
  writeFileSync(join(folder, "bold.ron"), lesson);
  geostep(["export", "bold.ron", "-o", "bold.html"]);
  const page = await open("bold.html", "", 1280);
  await page.locator("li button").last().click();
  assert.match(await reply(page), /✓/);
});

for (const width of [1280, 390]) {
  test(`a typed answer gets the terminal's own reply, ${width} wide`, async () => {
    const page = await open("site/quiz.html", "", width);
    for (const typed of ["17/32", "-0.22", "0,78", "44%", "0.21", "0.2", "0.225", "0.656", "7", "many", "7 / 32"]) {
      assert.equal(await page.getByText("Explained.").isVisible(), false);
      const reply = await answer(page, typed);
      const terminal = geostep(["learn", join(here, "quiz.ron"), "--plain"], `${typed}\nq\n`);
      const expected = typed === "7 / 32" ? "✓" : reply;
      assert.ok(reply.startsWith(expected) && terminal.includes(`\n${expected}`), `${typed}: ${reply}`);
    }
    assert.ok(await page.getByText("Explained.").isVisible());
    assert.equal(await answer(page, "0.656"), "✗ It is not 0.656.");
    assert.equal(await answer(page, "0.21"), "✗ Close, but not it.");
    assert.doesNotMatch(await page.locator("main").innerText(), /Press/);

    await page.getByRole("button", { name: "Next" }).click();
    assert.match(await answer(page, "1.75"), /Type 2 numbers/);
    assert.match(await answer(page, "(1, 3)"), /It is not \(1, 3\)/);
    assert.match(await answer(page, "1.8, 0.86"), /It is not/);
    assert.match(await answer(page, "1,75; 7/8"), /✓/);
  });

  test(`a choice, a hint and a goal work, ${width} wide`, async () => {
    const page = await open("site/quiz.html", "", width);
    await page.getByText("Hint 1").click();
    assert.ok(await page.getByText("Divide.").isVisible());

    await page.goto(page.url() + "#page-3");
    await page.getByRole("button", { name: "This" }).click();
    assert.equal(await page.locator(".current .reply").innerText(), "✗ Mistaken.");
    await page.getByRole("button", { name: "That" }).click();
    assert.match(await page.locator(".current .reply").innerText(), /✓/);

    await page.getByRole("button", { name: "Next" }).click();
    assert.match(await page.locator(".current").innerText(), /flag = \(6, 1\)/);
    assert.match(await choose(page, "3", "1"), /^✗ Not yet: p4 is \(3, 1\)/);
    const flag = page.locator(".current > .stage path[stroke-width='2'].plain");
    await flag.scrollIntoViewIfNeeded();
    const box = await flag.boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    assert.deepEqual(await chosen(page), ["6", "1"]);
    await page.getByRole("button", { name: "Check" }).click();
    assert.match(await page.locator(".current .reply").innerText(), /✓/);
  });

  test(`labels can be read and tables are whole, ${width} wide`, async () => {
    const page = await open("site/quiz.html", "", width);
    const sizes = await page.locator(".current > .stage text:not(.tick):visible").evaluateAll((labels) =>
      labels.map((it) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a),
    );
    assert.ok(sizes.length >= 8 && sizes.every((size) => size >= 14), String(sizes));
    await page.keyboard.press("End");
    assert.equal(await page.locator(".current figure tr:visible").count(), 1 + 38);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });

  test(`Back, a reload and "All pages" keep the place, ${width} wide`, async () => {
    const page = await open("site/index.html", "", width);
    await page.getByRole("link", { name: "Quiz" }).click();
    for (let turns = 0; turns < 3; turns++) await page.getByRole("button", { name: "Next" }).click();
    await page.goBack();
    assert.equal(await current(page), "page-3");
    await page.getByRole("button", { name: "All pages" }).click();
    await page.reload();
    await started(page);
    assert.ok(await page.locator("#page-1").isVisible());
    assert.ok(Math.abs((await page.locator("#page-3").boundingBox()).y) < 50);
    await page.locator("#page-4").evaluate((it) => it.scrollIntoView());
    await page.locator("#page-4.current").waitFor();
    await page.getByRole("button", { name: "One page" }).click();
    assert.equal(await current(page), "page-4");
  });
}

test("the key's answers are right in the lesson with the same seed", async () => {
  const key = await open("key.html", "", 1280);
  const rows = await key.locator("tr").evaluateAll((all) => all.map((it) => [...it.cells].map((c) => c.innerText)));
  const page = await open("segments.html", "", 1280);
  let typed = 0;
  for (const [number, text] of rows) {
    await turnTo(page, number);
    if ((await page.locator(".current input").count()) === 0) continue;
    assert.match(await answer(page, text), /✓/, `page ${number}: ${text}`);
    typed += 1;
  }
  assert.ok(typed >= 4);
});

test("it has a language, and its headings skip no level", async () => {
  const page = await open("segments.html", "", 1280);
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
  const headings = await page.locator("h1, h2, h3, h4").evaluateAll((all) => all.map((it) => [+it.tagName[1], it.textContent]));
  headings.forEach(([level, text], at) => assert.ok(text.trim() && level <= (headings[at - 1]?.[0] ?? 0) + 1));
});

/** Turns to the page of a built-in lesson that has this id. */
async function turnToId(page, id) {
  const { lesson } = JSON.parse(await page.locator("script.course").textContent());
  await turnTo(page, lesson.questions.find((it) => it.id === id).page);
}

test("every goal offers its solution, and does not start on one", async () => {
  let goals = 0;
  for (const name of ["boxes", "collinear", "cut-off", "far-away", "gravity", "minigolf", "one-tenth", "segments"]) {
    const page = await open(`${name}.html`, "", 1280);
    assert.equal(await page.locator(".blank").count(), 0);
    for (const id of await page.locator("section:has(.goal)").evaluateAll((all) => all.map((it) => it.id))) {
      await turnTo(page, id.slice("page-".length));
      assert.match(await choose(page), /^✗ Not yet/, `${name} ${id}`);
      const way = await page.locator(".current .verdict p").first().textContent();
      const labels = await page.locator(".current select").evaluateAll((all) => all.map((it) => it.ariaLabel));
      const solution = labels.map((label) => {
        const [input, axis] = label.split(".");
        return way.match(`${input} = \\((.*?)\\)`)[1].split(", ")["xyz".indexOf(axis)];
      });
      assert.match(await choose(page, ...solution), /^✓/, `${name} ${id}`);
      goals += 1;
    }
  }
  assert.ok(goals >= 10);
});

test("a missed putt says and shows where it stopped, and the hint's speed is on offer", async () => {
  const page = await open("gravity.html", "", 1280);
  await turnToId(page, "putt-with-friction");
  const across = async (selector) => (({ x, width }) => x + width)(await page.locator(selector).boundingBox());
  assert.match(await choose(page, "6", "0"), /^✗ Not yet: .*end is \(3.3, 0.5, 0\)/);
  const short = await across(".current .route");
  assert.match(await choose(page, "7.75", "0"), /^✓/);
  assert.ok((await across(".current .route")) > short + 100);
});

test("a goal opens at its own start, and a shape that is moved keeps its outline", async () => {
  const boxes = await open("boxes.html", "", 1280);
  await turnToId(boxes, "bad-day");
  const values = await chosen(boxes);
  assert.deepEqual([values[0], ...values.slice(-2)], ["3", "15", "1"]);

  const page = await open("gjk.html", "", 1280);
  await turnToId(page, "rim-on-origin");
  const before = await page.locator(".current .moved").boundingBox();
  await choose(page, "4", "7");
  const after = await page.locator(".current .moved").boundingBox();
  assert.ok(after.x < before.x - 50 && Math.abs(after.width - before.width) < 2);
});

test("on a phone, no number is printed over another or under a label, and nothing is cut off or out of sight", async () => {
  for (const name of ["cut-off", "far-away", "gravity", "one-tenth"]) {
    const page = await open(`${name}.html`, "#page-1-all", 390);
    await page.getByRole("button", { name: "All answers" }).click();
    const faults = await page.locator("section").evaluateAll((sections) =>
      sections.flatMap((section) => {
        const boxes = [...section.querySelectorAll(".narrow .tick")].map((it) => it.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const labels = [...section.querySelectorAll(".narrow text:not(.tick, .ground)")].map((it) => it.getBoundingClientRect());
        const isOverprinted = boxes.some((a, at) => [...boxes.slice(0, at), ...labels].some((b) => meet(a, b)));
        const parts = [section, ...section.querySelectorAll("pre, figure, aside, .grids p")];
        return isOverprinted || parts.some((it) => it.scrollWidth > it.clientWidth + 1) ? [section.id] : [];
      }),
    );
    assert.deepEqual(faults, [], name);
  }
});

test("Next is one Tab from an answer, and the index one click from any page", async () => {
  const page = await open("site/quiz.html", "", 390);
  const goOn = async () => {
    await page.keyboard.press("Tab");
    assert.match(await page.locator(":focus").innerText(), /Next/);
    await page.keyboard.press("Enter");
  };
  await answer(page, "7");
  await goOn();
  await page.keyboard.press("Tab");
  await page.keyboard.type("x=1.75, y=7/8\n");
  assert.match(await page.locator(".current .reply").innerText(), /✓/);
  await goOn();
  await page.getByRole("button", { name: "That" }).click();
  await goOn();
  await choose(page, "6", "1");
  assert.equal(await current(page), "page-4");
  await goOn();
  await page.goBack();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Quiz" }).waitFor();
});

test("it says what geostep is, and asks for nothing that only the terminal can do", async () => {
  for (const name of ["collinear", "minigolf", "segments"]) {
    const text = await (await open(`${name}.html`, "#page-1-all", 1280)).locator("main").innerText();
    assert.match(text, /geostep, a terminal program/);
    assert.doesNotMatch(text, /Watch|Press|play its hole|Code it/);
  }
});
