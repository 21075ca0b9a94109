// A student answers, reloads and hands in, and the teacher reads the files.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { answer, choose, chosen, current, folder, geostep, here, open, reply, started, turnTo } from "./desk.js";

geostep(["export", here, "-o", "site"]);

const click = (page, name) => page.getByRole("button", { name }).click();

async function tally(page) {
  await page.locator(".index").waitFor();
  return (await started(page)).locator(".index li b").innerText();
}

async function save(page, name) {
  if (name) await page.getByLabel("Name").fill(name);
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save to hand in")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return { path, json: JSON.parse(readFileSync(path)) };
}

async function showAnswer(page) {
  await page.locator(".current .answer summary").click();
  await page.waitForFunction(() => Object.values(localStorage).some((it) => it.includes('"revealed":true')));
}

for (const width of [1280, 390]) {
  test(`answers survive a reload and Back, and are handed in as the terminal does it, ${width} wide`, async () => {
    const page = await open("site/index.html", "", width);
    await page.getByRole("link", { name: "Quiz" }).click();
    for (const typed of ["17/32", "many", "-7/32", "9", "9"]) await answer(page, typed);
    await page.getByText("Hint 1").click();
    await page.reload();
    assert.equal(await reply(page), "✗ It is not 9.");
    assert.ok(await page.getByText("Divide.").isVisible());
    await answer(page, "7/32");
    await click(page, "Next");
    await showAnswer(page);
    await click(page, "Next");
    await click(page, "This");
    await click(page, "That");
    await click(page, "Next");
    await choose(page, "3", "1");

    await page.getByRole("link", { name: "Contents" }).click();
    assert.equal(await tally(page), "2 of 4 solved");
    await page.goBack();
    assert.deepEqual(await chosen(page), ["3", "1"]);
    assert.match(await reply(page), /Not yet/);
    await choose(page, "6", "1");
    await click(page, "Next");
    await page.waitForFunction(() => Object.values(localStorage).some((it) => it.includes('"read"')));
    await turnTo(page, 1);
    await page.reload();
    assert.equal(await page.locator(".current input").inputValue(), "7/32");
    assert.ok(await page.getByText("Explained.").isVisible());

    await page.getByRole("link", { name: "Contents" }).click();
    assert.equal(await tally(page), "3 of 4 solved");
    const { path, json } = await save(page, "Zoë");
    geostep(["progress", here, "--reset"]);
    geostep(["learn", here, "--plain"], "17/32\nmany\n-7/32\n9\n9\n?\n7/32\n\n1\n2\n3, 1\n6, 1\n");
    assert.deepEqual(json, JSON.parse(geostep(["progress", here, "--json", "--name", "Zoë"])));
    const report = geostep(["progress", path]);
    assert.match(report, /Zoë +~ +\? +~ +~ +3\/4/);
    assert.match(report, /1 gave “17\/32”: That is along the wall\./);

    await page.getByRole("link", { name: "Quiz" }).click();
    assert.equal(await current(page), "page-2");
    await answer(page, "Vector2(1.75, 0.875)");
    await page.goBack();
    assert.equal(await tally(page), "✓ Done.");
  });
}

test("a list of names gives each student a page, and the teacher finds the question that most missed", async () => {
  const names = Array.from({ length: 30 }, (_, at) => `Student ${at + 1}`);
  writeFileSync(join(folder, "class.txt"), names.join("\r\n"));
  geostep(["export", "segments", "--names", "class.txt", "-o", "class"]);
  geostep(["export", "segments", "--names", "class.txt", "--key", "-o", "key.html"]);
  const [key, page, files] = [await open("key.html", "", 1280), await open("class/index.html", "", 1280), []];
  let hardest;
  for (const name of ["Student 1", "Student 17", "Student 30"]) {
    const own = key.locator(".students > div", { has: key.getByText(name, { exact: true }) }).locator("tr");
    const rows = await own.evaluateAll((all) => all.map((it) => [...it.cells].map((cell) => cell.innerText)));
    const [first, second] = rows.filter(([, text]) => text.includes("="));
    await page.goto(pathToFileURL(join(folder, "class/index.html")).href);
    await page.getByRole("link", { name, exact: true }).click();
    await current(page);
    await turnTo(page, first[0]);
    assert.equal(await reply(page), "");
    assert.match(await answer(page, first[1]), /✓/);
    await turnTo(page, (hardest = second[0]));
    assert.match(await answer(page, second[1].includes("(") ? "123, 45" : "12345"), /✗/);
    files.push((await save(page)).path);
  }
  const report = geostep(["progress", ...files]);
  assert.match(report, /^3 students\n[^]*Student 17 .* Student 17\n/);
  assert.match(report, new RegExp(`Most missed\n  segments page ${hardest} .*: 3 of the 3 who tried\n`));
});

test("after the teacher changes a page's numbers, a solved question is not marked wrong", async () => {
  const exportWith = (x) => {
    const pages = `Page(id: "d", set: {"p2": (${x}, 0)}, text: "How long?", ask: Value("size = length(p2 - p1)"))`;
    writeFileSync(join(folder, "edited.ron"), `Lesson(title: "T", scene: "crossing", pages: [${pages}])`);
    geostep(["export", "edited.ron", "-o", "edited.html"]);
  };
  exportWith(5);
  const page = await open("edited.html", "", 1280);
  assert.match(await answer(page, "5"), /✓/);
  exportWith(6);
  await page.reload();
  assert.equal(await reply(page), "");
  assert.match(await answer(page, "6"), /✓/);
  await page.reload();
  assert.match(await reply(page), /✓/);
});

test("answers follow a renumbered lesson, and not its number", async () => {
  const exportWith = (...titles) => {
    rmSync(join(folder, "weeks"), { recursive: true, force: true });
    mkdirSync(join(folder, "weeks"));
    for (const [at, title] of titles.entries()) {
      const pages = `Page(id: "q1", at: "na", text: "?", ask: Value("na"))`;
      writeFileSync(join(folder, `weeks/${at + 1}-quiz.ron`), `Lesson(title: "${title}", scene: "crossing", pages: [${pages}])`);
    }
    rmSync(join(folder, "weekly"), { recursive: true, force: true });
    geostep(["export", "weeks", "-o", "weekly"]);
  };
  exportWith("Walls", "Floors");
  const page = await open("weekly/1-quiz.html", "", 1280);
  const visit = async (number) => {
    await page.goto(pathToFileURL(join(folder, `weekly/${number}-quiz.html`)).href);
    return reply(await started(page));
  };
  assert.match(await answer(page, "0.5"), /✓/);
  await visit(2);
  assert.match(await answer(page, "9"), /✗/);
  exportWith("Doors", "Walls", "Floors");
  assert.equal(await visit(1), "");
  assert.match(await visit(2), /✓/);
  assert.match(await visit(3), /✗/);
  exportWith("Doors", "Floors", "Walls, again");
  assert.match(await visit(2), /✗/);
  assert.equal(await visit(3), "");
  const { json } = await save(page, "Ann");
  assert.deepEqual(json.lessons.map((it) => it.questions[0]?.result === "wrong"), [false, true, false]);
  // A lesson that was never opened takes the number of the one that was answered.
  exportWith("Doors", "Walls, again");
  assert.equal(await visit(2), "");
  await visit(1);
  assert.match(await answer(page, "0.5"), /✓/);
  exportWith("Doors");
  await visit(1);
  exportWith("Roofs", "Doors");
  assert.match(await visit(2), /✓/);
});

test("an answer outlasts a new number, a new title, new words and a first id, but not another id", async () => {
  const exportWith = (number, title, id) => {
    for (const old of ["term", "termly"]) rmSync(join(folder, old), { recursive: true, force: true });
    mkdirSync(join(folder, "term"));
    const pages = `Page(${id} text: "${title}?", ask: Value("r = 2"))`;
    writeFileSync(join(folder, `term/${number}-sums.ron`), `Lesson(title: "${title}", pages: [${pages}])`);
    geostep(["export", "term", "-o", "termly"]);
    return `termly/${number}-sums.html`;
  };
  const page = await open(exportWith(1, "Old", ""), "", 1280);
  assert.match(await answer(page, "2"), /✓/);
  for (const [number, title, id, expected] of [[2, "New", "", /✓/], [2, "New", 'id: "a",', /✓/], [3, "New", 'id: "b",', /^$/]]) {
    await page.goto("about:blank");
    await page.goto(pathToFileURL(join(folder, exportWith(number, title, id))).href);
    assert.match(await reply(await started(page)), expected);
  }
  await page.getByRole("link", { name: "Contents" }).click();
  assert.equal(await tally(page), "0 of 1 solved");
});

test("a lesson in another language has that language's words and numbers", async () => {
  geostep(["export", here, "--language", "de", "-o", "german"]);
  const page = await open("german/quiz.html", "#page-2", 390);
  assert.equal(await answer(page, "(0,5; 3)"), "✗ Es ist nicht (0,5; 3).");
  await turnTo(page, 4);
  await page.locator(".current select").first().selectOption("2,5");
  await click(page, "Prüfen");
  await page.reload();
  assert.match(await reply(page), /^✗ Noch nicht: p4 ist \(2,5; −1\)/);
  await page.getByRole("link", { name: "Inhalt" }).click();
  assert.equal(await tally(page), "0 von 4 gelöst");
  assert.doesNotMatch(await page.locator("main").innerText(), /\b(the|to|and|of|start)\b/i);
});

test("where each file has a storage of its own, the links take the work along", async () => {
  const page = await open("site/quiz.html", "", 1280, () => {
    const { getItem, setItem } = Storage.prototype;
    Storage.prototype.getItem = (key) => getItem.call(localStorage, location.pathname + key);
    Storage.prototype.setItem = (key, value) => setItem.call(localStorage, location.pathname + key, value);
  });
  await answer(page, "7/32");
  await page.getByRole("link", { name: "Contents" }).click();
  await page.waitForURL(/index\.html$/);
  await page.reload();
  assert.equal(await tally(page), "1 of 4 solved");
});

test("the storage is left alone until the browser has replied", async () => {
  const page = await open("site/quiz.html", "", 1280, () => {
    const storage = Object.getOwnPropertyDescriptor(window, "localStorage").get.bind(window);
    const query = navigator.permissions.query.bind(navigator.permissions);
    let given;
    navigator.permissions.query = (asked) => query(asked).finally(() => (given ??= storage()));
    // This is what Chromium does now and then to a page that asks sooner.
    Object.defineProperty(window, "localStorage", { get: () => (given ??= { getItem: () => null, setItem() {} }) });
  });
  await answer(page, "7/32");
  await page.reload();
  assert.equal(await page.locator(".current input").inputValue(), "7/32");
});

test("a browser that keeps nothing says so, and the work can still be saved", async () => {
  const page = await open("site/quiz.html", "", 1280, () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  );
  await answer(page, "7/32");
  assert.ok(await page.getByText("cannot keep your answers").isVisible());
  assert.equal((await save(page, "Al")).json.lessons[0].questions[0].result, "solved");
});

test("two tabs add up, damaged storage is passed over, and a student can start afresh", async () => {
  const page = await open("site/quiz.html", "", 1280);
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => (localStorage[key] = '{"lessons": [7]')));
  await page.reload();
  await started(page);
  const other = await page.context().newPage();
  await other.goto(page.url() + "#page-3");
  await started(other);
  await answer(page, "7/32");
  await click(other, "That");
  await page.getByRole("link", { name: "Contents" }).click();
  assert.equal(await tally(page), "2 of 4 solved");
  await other.close();
  await page.getByLabel("Name").fill("Bo");
  page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([page.waitForEvent("load"), click(page, "Start afresh")]);
  assert.deepEqual([await tally(page), await page.getByLabel("Name").inputValue()], ["", ""]);
});

test('"All answers" counts as asking only for those that come into view', async () => {
  const page = await open("site/quiz.html", "", 1280);
  await click(page, "All answers");
  await page.waitForFunction(() => Object.values(localStorage).some((it) => it.includes('"revealed":true')));
  const { questions } = (await save(page, "Cy")).json.lessons[0];
  assert.deepEqual(questions.map((it) => it.result), ["revealed", "skipped", "skipped", "skipped"]);
});
