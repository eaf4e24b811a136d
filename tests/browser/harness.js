// Starts the program's server on a free loopback port, and a browser to look at it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import playwright from "playwright-core";

const program = process.env.PRECEPT ?? fileURLToPath(new URL("../../build/precept", import.meta.url));

export async function startServer(...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["serve", ...words, ...port, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    const stop = () => child.kill("SIGKILL") && once(child, "exit");
    return { url: JSON.parse(line).url, stop };
  }
  throw new Error(`${program} ended without serving`);
}

function programCalled(name, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not on PATH: install it, or name it in ${variable}`);
  return found;
}

function startBrowser() {
  // Playwright's usual Firefox is a patched one. This drives Debian's, through WebDriver BiDi.
  if (process.env.TEST_BROWSER === "firefox") {
    const executablePath = programCalled("firefox-esr", "FIREFOX");
    return playwright._bidiFirefox.launch({ executablePath }).catch((cause) => {
      if (!cause.message.includes("unknown command")) throw cause;
      throw new Error("this Firefox is too old to be driven: install the one from Debian's security updates");
    });
  }
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const args = ["--disable-gpu", "--no-first-run", ...offline];
  return playwright.chromium.launch({ executablePath: programCalled("chromium", "CHROMIUM"), args });
}

export let server, page;
export const desktop = { width: 1280, height: 800 };

/** Gives a file of tests a server and a page. A test fails if a script throws, or if another host is asked. */
export function usePage(...words) {
  let browser;
  const complaints = [];
  before(async () => {
    server = await startServer(...words, "--time", "0.2");
    browser = await startBrowser();
    page = await browser.newPage({ viewport: desktop });
    page.setDefaultTimeout(Number(process.env.TEST_PATIENCE ?? 60_000));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      const isRefusedRequest = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusedRequest) complaints.push(message.text());
    });
    page.on("request", (request) => /\/\/127.0.0.1:|^about:/.test(request.url()) || complaints.push(request.url()));
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));
  afterEach(() => assert.deepEqual(complaints.splice(0), []));
}

// Each of these waits, so that no test depends on how fast the machine is.
export const see = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
export const seeNo = (selector) => page.locator(selector).first().waitFor({ state: "hidden" });
export const seeCell = (label) => page.locator(`.cell[aria-label="${label}"]`).waitFor();
export const seePlies = (count) =>
  see(count === 0 ? "#table:not(:has([aria-current=true]))" : `#history li:nth-child(${count}) [aria-current=true]`);
export const press = (name) => page.getByRole("button", { name, exact: true }).click();
export const card = (depth, move) => page.locator(".level").nth(depth).locator(`[data-move="${move}"]`);
export const marked = (kind) =>
  page.locator(`.cell.${kind}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.cell).sort());

export async function open(game, moves = "", more = "") {
  const fragment = (moves.match(/\S+/g) ?? []).map((move) => `m=${encodeURIComponent(move)}&`).join("");
  await page.goto("about:blank");
  await page.goto(`${server.url}?game=${game}#${fragment}${more}`);
  await see("#status span");
}

export async function click(...cells) {
  for (const cell of cells) await page.locator(`[data-cell="${cell}"]`).click();
}

export async function type(label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export function load(content, name = "position.json") {
  const bytes = [...(Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)))];
  return page.locator("#file").evaluate(
    (input, file) => {
      const view = input.ownerDocument.defaultView;
      const transfer = new view.DataTransfer();
      transfer.items.add(new view.File([new Uint8Array(file.bytes)], file.name));
      input.files = transfer.files;
      input.dispatchEvent(new view.Event("change"));
    },
    { bytes, name },
  );
}
