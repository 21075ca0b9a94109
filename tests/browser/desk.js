// A folder to run geostep in, and Chromium. `.ci/browser` sets GEOSTEP and CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "geostep-"));
export const here = fileURLToPath(new URL(".", import.meta.url));

export function geostep(words, input) {
  const env = { ...process.env, GEOSTEP_HOME: folder };
  return execFileSync(process.env.GEOSTEP, words, { input, env, cwd: folder }).toString();
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a file in a browser that has never seen it. `before` runs ahead of each page's own script. */
export async function open(file, hash, width, before) {
  const page = await (await browser.newContext({ viewport: { width, height: 800 } })).newPage();
  page.setDefaultTimeout(10_000);
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert.match(request.url(), /^file:/));
  if (before) await page.addInitScript(before);
  await page.goto(pathToFileURL(join(folder, file)) + hash);
  return started(page);
}

/** Waits for the page's script, if it has one. That may start after the page has loaded. */
export async function started(page) {
  await page.waitForFunction(() => document.readyState === "complete" && !document.querySelector("#hand-in[hidden]"));
  return page;
}

export const current = (page) => page.locator(".current").getAttribute("id");
export const reply = (page) => page.locator(".current .reply").innerText();
export const chosen = (page) => page.locator(".current select").evaluateAll((all) => all.map((it) => it.value));

export async function turnTo(page, number) {
  await page.goto(page.url().split("#")[0] + `#page-${number}`);
  await page.locator(`#page-${number}.current`).waitFor();
}

export async function answer(page, typed) {
  await page.locator(".current input").fill(typed);
  await page.keyboard.press("Enter");
  return reply(page);
}

/** Sets a goal's menus, and checks them. */
export async function choose(page, ...values) {
  for (const [at, value] of values.entries()) await page.locator(".current select").nth(at).selectOption(value);
  await page.getByRole("button", { name: "Check" }).click();
  return reply(page);
}
