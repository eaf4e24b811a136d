// A player can tell from the screen alone how the game stands, and how to move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, desktop, marked, open, page, press, see, seeCell, seeNo, seePlies, type, usePage } from "./harness.js";

usePage();

async function centreOf(cell) {
  const { x, y, width, height } = await page.locator(`[data-cell="${cell}"] .tile`).boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a game with no board says how to play, and its buttons say what they do", async () => {
  await open("fifteen");
  await see("#hands", "Three of yours that sum to 15 win");
  await see("#offers", "pick digit");
  await press("5");
  await see("#hands .hand:has(.playing-card)", "x's numbers5");
  await open("nim");
  await page.getByRole("group", { name: "take heap 2 amount" }).getByRole("button", { name: "3" }).click();
  await see("#history", "2:3");
});

test("a game that ends on a count shows that count alone", async () => {
  await open("go", "c3 pass pass", "set=size:3&set=half-komi:21");
  await see("#status", "white wins");
  assert.deepEqual(await page.locator("#standing .score").allTextContents(), ["final score: black 18, white 21"]);
});

test("what ended the game is marked, and so is a check", async () => {
  await open("connect4", "1 1 2 2 3 3 4");
  assert.deepEqual(await marked("decisive"), ["a1", "b1", "c1", "d1"]);
  await open("hex", "a1 b1 c3 c1 a2 b3 a3", "set=size:3");
  assert.deepEqual(await marked("decisive"), ["a1", "a2", "a3"]);
  await open("chess", "e4 f5 Qh5");
  assert.deepEqual(await marked("noticed"), ["e8", "h5"]);
  assert.deepEqual(await page.locator("#history button").allTextContents(), ["e4", "f5", "Qh5+"]);
  await press("Undo");
  await see("#history .undone", "Qh5+");
});

test("a half-made move is drawn, also where its steps are buttons", async () => {
  await open("amazons");
  await click("d1", "d7");
  await seeCell("d7, white W");
  await seeCell("d1, empty");
  await page.keyboard.press("Escape");
  await seeCell("d1, white W");

  await open("backgammon", "3-1");
  assert.equal(await page.locator("#hands .die").count(), 2);
  await press("8/5");
  await seeCell("h1, white 1");
  assert.equal(await page.locator("#hands .die").count(), 1);
  await press("6/5");
  await see("#history", "8/5&6/5");
});

test("choices that leave the same piece are told apart by their boards", async () => {
  await open("quoridor");
  await click("c3");
  await see("#offers [data-move=c3h] .small.board .side");
  await see("#offers [data-move=c3v] .small.board .side");
});

test("dice are drawn, and a card is played by clicking it", async () => {
  await open("pig", "roll 4");
  await see('#hands [aria-label="die: 4"]');
  await open("liars-dice", "3 5");
  await see('#hands [aria-label="die: 3"]');
  await see('#hands [aria-label="die: hidden"]');
  await open("goofspiel");
  await page.locator("#hands button", { hasText: "2" }).click();
  await see("#history li:first-child", "2");
});

test("a piece is dragged, also on a board that is turned round", async () => {
  await open("chess");
  for (const [from, to, label] of [
    ["e2", "e4", "e4, white P"],
    ["g8", "f6", "f6, black n"],
  ]) {
    await page.mouse.move(...(await centreOf(from)));
    await page.mouse.down();
    await page.mouse.move(...(await centreOf(to)), { steps: 4 });
    await see(".dragged");
    await page.mouse.up();
    await seeCell(label);
    await page.keyboard.press("f");
    await page.waitForFunction(
      (last) => globalThis.document.querySelector(`[data-cell=${last}]`).getAttribute("transform") === "translate(0 0)",
      from === "e2" ? "h1" : "a8",
    );
  }
});

test("dragging another piece does not finish a half-made move", async () => {
  await open("amazons");
  await click("d1", "d5");
  await seeCell("d5, white W");
  await page.mouse.move(...(await centreOf("g1")));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf("g5")), { steps: 4 });
  await page.mouse.up();
  await click("d6");
  await see("#history", "d1-d5/d6");
});

test("a slow request shows that it is waiting, and an error goes once it has passed", async () => {
  await open("tictactoe", "a1");
  await type("Type a move", "a1");
  await see("#message.refusal");
  const held = new Promise((hold) => page.route("**/api/view", hold, { times: 1 }));
  await click("b2");
  const route = await held;
  await see("body[aria-busy=true]");
  await route.continue();
  await seePlies(2);
  await seeNo("body[aria-busy=true]");
  await see("#message:empty");
});

test("dots stand out from the tiles in the dark theme", async (t) => {
  t.after(() => page.emulateMedia({ colorScheme: "light" }));
  await page.emulateMedia({ colorScheme: "dark" });
  await open("tictactoe");
  const styleOf = (part) =>
    page.locator(`[data-cell=a1] .${part}`).evaluate((element) => {
      const { fill, opacity } = globalThis.getComputedStyle(element);
      return { colour: fill.match(/\d+/g).map(Number), opacity: Number(opacity) };
    });
  const [dot, tile] = [await styleOf("dot"), await styleOf("tile")];
  const seen = dot.colour.map((part, index) => part * dot.opacity + tile.colour[index] * (1 - dot.opacity));
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, share, index) => sum + share * (colour[index] / 255) ** 2.2, 0.05);
  assert.ok(luminance(seen) / luminance(tile.colour) >= 3, "the contrast that WCAG asks of a graphic");
});

test("on a phone the page fits the width, and held sideways the board and its message fit the screen", async (t) => {
  t.after(() => page.setViewportSize(desktop));
  await page.setViewportSize({ width: 360, height: 740 });
  for (const game of ["mnk", "hex", "nim", "go"]) {
    await open(game);
    await page.locator(".card").first().waitFor();
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360, game);
  }
  await page.setViewportSize({ width: 740, height: 360 });
  for (const game of ["chess", "hex", "morris", "shogi"]) {
    await open(game);
    await type("Type a move", "z9");
    await see("#message.refusal");
    await page.locator("html").evaluate((root) => root.scrollTo(0, 0));
    for (const part of ["#board svg", "#message"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x + width <= 740 && y + height <= 360, `${part} of ${game}`);
    }
  }
});
