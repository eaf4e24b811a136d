// No game is lost, and no move is made that its player did not mean. These run in Firefox too.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  load,
  marked,
  open,
  page,
  press,
  see,
  seeCell,
  seeNo,
  seePlies,
  startServer,
  type,
  usePage,
} from "./harness.js";

usePage();

const valuesOf = (selector) => page.locator(selector).evaluateAll((fields) => fields.map((field) => field.value));
const goThroughHistory = (steps) =>
  page.locator("html").evaluate((root, by) => root.ownerDocument.defaultView.history.go(by), steps);

async function doubleClick(selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const at = [x + width / 2, y + height / 2];
  if (process.env.TEST_BROWSER !== "firefox") return page.mouse.dblclick(...at, { delay: 60 });
  // Firefox's driver counts every click as a first one.
  await page.mouse.click(...at);
  await seePlies(1);
  await page.evaluate((point) => {
    const second = new globalThis.MouseEvent("click", { detail: 2, bubbles: true });
    globalThis.document.elementFromPoint(...point).dispatchEvent(second);
  }, at);
}

// These come first. Later tests leave Firefox's window without the focus, and its fields then report no changes.
for (const delay of [0, 300])
  test(`settings that are typed ${delay} ms apart keep their values`, async () => {
    await open("mnk");
    await page.getByLabel("width").focus();
    await page.getByLabel("width").selectText();
    await page.keyboard.type("15", { delay });
    for (const keys of ["15", "5", ""]) {
      await page.keyboard.press("Tab", { delay });
      await page.keyboard.type(keys, { delay });
    }
    await seeCell("o15, empty");
    await page.waitForFunction(() => globalThis.location.hash.includes("k%3A5"));
    assert.deepEqual(await valuesOf("#settings input"), ["15", "15", "5"]);
  });

test("the moves, the settings, the seats and what was undone outlast a reload, and the link opens them", async () => {
  await open("hex");
  await type("size", "4");
  await seeNo("[data-cell=e5]");
  await page.getByLabel("Who plays white").selectOption("random");
  await click("b3");
  await seePlies(2);
  await page.locator("#history button").first().click();
  await seePlies(1);

  const link = await page.locator("html").evaluate((root) => root.ownerDocument.URL);
  for (const again of [() => page.reload(), () => page.goto("about:blank").then(() => page.goto(link))]) {
    await again();
    await seeCell("b3, black B");
    await see("#history .undone");
    assert.deepEqual(await valuesOf("#settings input, #seats select"), ["4", "person", "random"]);
  }
});

test("Back and Forward go between games", async () => {
  await open("tictactoe", "a1 b2");
  await page.getByLabel("Game", { exact: true }).selectOption("connect4");
  await seeCell("g6, empty");
  await click("d1");
  await seePlies(1);
  await goThroughHistory(-1);
  await seeCell("b2, o O");
  await goThroughHistory(1);
  await seeCell("d1, red R");
});

const keysOn =
  (label, ...keys) =>
  async () => {
    await page.getByLabel(label, { exact: true }).focus();
    for (const key of keys) await page.keyboard.press(key);
  };

for (const [name, replace] of Object.entries({
  Restart: () => press("Restart"),
  "arrow keys on the game menu": keysOn("Game", "ArrowDown", "ArrowDown"),
  "a setting's arrow": keysOn("size", "ArrowUp", "Tab"),
  "another game's file": () => load({ game: "frog", moves: [] }),
  "setting up": () => press("Set up"),
  "another move at the start": async () => {
    await page.locator("#history button").last().press("Home");
    await seePlies(0);
    await click("d4");
  },
}))
  test(`there is a way back from ${name}`, async () => {
    await open("hex", "a1 b2 c3");
    await replace();
    await see("#aside:not([hidden])", "Your hex game of 3 moves is put aside");
    await press("Bring it back");
    await see("#history li:nth-child(3)", "c3");
    assert.deepEqual(await valuesOf("#game, #settings input"), ["hex", "11"]);
  });

test("Save has the moves that were stepped back through", async () => {
  await open("tictactoe", "a1 b2 c3", "at=1");
  await seePlies(1);
  const [response] = await Promise.all([page.waitForResponse(/api\/save/), press("Save")]);
  if (process.env.TEST_BROWSER === "firefox") return assert.ok(response.ok()); // it gives no response's body
  assert.deepEqual(JSON.parse((await response.json()).text).history.moves, ["a1", "b2", "c3"]);
});

for (const [game, move, plies] of [
  ["connect4", '[data-cell="d1"]', 2],
  ["kuhn", '[data-move="bet"]', 4],
])
  test(`${game} goes on when the server is stopped while the computer thinks, and started again`, async (t) => {
    let own = await startServer("--time", "0.2");
    t.after(() => page.goto("about:blank").then(() => own.stop()));
    await page.goto(`${own.url}?game=${game}#seats=person.computer`);
    await page.locator(move).first().click();
    await see("#status", "is thinking");
    await own.stop();
    await see("#cut:not([hidden])", "The server does not answer");
    if (game === "connect4") await click("a1");
    own = await startServer("--port", new URL(own.url).port, "--time", "0.2");
    await seePlies(plies);
    await seeNo("#cut");
    await page.reload();
    await seePlies(plies);
    assert.equal(await page.locator("#history li").count(), plies);
  });

test("a mill stays closed until a man is taken", async () => {
  await open("morris", "a1 b2 d1 d2");
  await click("g1");
  await seeCell("g1, white W");
  await see("#message", "take one of black's men");
  await click("g7");
  await see("#message.refusal", "black has no man on g7");
  await seeCell("g1, white W");
  await seePlies(4);
  await press("Undo");
  await seeCell("g1, empty");
  await click("g1", "d2");
  await see("#history", "g1xd2");
});

test("a stray click after picking a piece drops nothing", async () => {
  await open("crazyhouse", "e4 d5 exd5 Qxd5");
  await click("g1", "g4");
  await see("#message.refusal");
  await seePlies(4);
  await page.locator('[data-held="P"]').click();
  await see(".cell.target[data-cell=g4]");
  assert.ok(!(await marked("target")).includes("g1"));
  await click("g4");
  await seeCell("g4, white P");
});

test("a double click makes one move", async () => {
  await open("connect4");
  await doubleClick("[data-cell=d6]");
  await click("a1");
  await seeCell("a1, yellow Y");
  await seePlies(2);
  await open("nim");
  await doubleClick('#offers [data-move="4:1"]');
  await type("Type a move", "4:6");
  await see("#history li:nth-child(2)", "4:6");
});

test("H gives a hint while the game menu has the focus", async () => {
  await open("tictactoe");
  await page.getByLabel("Game", { exact: true }).selectOption("chess");
  await seeCell("e1, white K");
  await keysOn("Game", "h")();
  await see("#message", "Try ");
  assert.deepEqual(await valuesOf("#game"), ["chess"]);
});

test("a refused setting is a sentence beside its field, until it is mended", async () => {
  await open("mnk", "a1");
  await type("k", "40");
  await see("#refusal-of-k", "must be from 1 to 26, not 40");
  await seePlies(1);
  await type("k", "");
  await see("#refusal-of-k", "Give a whole number");
  await type("k", "2");
  await seePlies(0);
  await see("#refusal-of-k:empty");
});

test("a link that cannot be opened says why, and one with an illegal move keeps those before it", async () => {
  await open("nonsense");
  await see("#remarks", "there is no game 'nonsense'");
  await open("tictactoe", "a1 b2 a1 c3");
  await see("#remarks", "move 3, 'a1', is refused: a1 is taken by x");
  await seePlies(2);
});

test("a secret move cannot be read in the address", async () => {
  await open("rps", "", "seats=person.person");
  await press("rock");
  await see("#curtain[open]");
  assert.doesNotMatch(await page.locator("html").evaluate((root) => root.ownerDocument.URL), /rock/);
});
