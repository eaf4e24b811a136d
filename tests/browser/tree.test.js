import assert from "node:assert/strict";
import { test } from "node:test";
import { card, load, open, page, see, seePlies, startServer, usePage } from "./harness.js";

usePage();

const focused = () => page.locator(":focus").getAttribute("data-move");

test("of thousands of moves only those in view are drawn, and the last is one key or a filter away", async () => {
  await open("amazons");
  await see(".level h3", "2,176 moves");
  await page.locator(".card").first().press("End");
  assert.equal(await focused(), "j4-j6/j5");
  await card(0, "j4-j6/j5").locator("svg").waitFor();
  assert.ok((await page.locator(".card").count()) < 40);
  await page.getByLabel("Filter the moves of ply 1").fill("g1-g9/b");
  await see(".level h3", "2 of 2,176 moves");
  await card(0, "g1-g9/b9").click();
  await see(".level:nth-child(2) h3", "black");
});

test("arrow keys, Home and End go across wrapped rows, and the focus outlasts a move", async () => {
  await open("tictactoe");
  await card(0, "a1").focus();
  const visited = [];
  for (const key of ["ArrowDown", "ArrowLeft", "End", "ArrowUp", "Home"]) {
    await page.keyboard.press(key);
    visited.push(await focused());
  }
  assert.deepEqual(visited, ["b3", "b2", "c3", "b1", "a1"]);

  await open("tictactoe", "a1");
  await card(0, "a2").focus();
  await page.keyboard.press("u");
  await seePlies(0);
  await see('.card:focus[data-move="a1"]');
});

test("a level says that it is being solved, and that solving gave up", async () => {
  const held = new Promise((hold) => page.route("**/api/values", hold, { times: 1 }));
  await open("chess");
  await see(".remark", "solving…");
  await (await held).continue();
  await see(".remark", "solving gave up for lack of time");
  await see('.card[data-move="b1c3"]', "Nc3");
});

test("no win is shown where a match rule draws first", async (t) => {
  const unhurried = await startServer("chess", "--fen", "7k/8/5K2/8/8/8/8/R7 w - - 148 120", "--time", "600");
  t.after(() => page.goto("about:blank").then(unhurried.stop));
  await page.goto(unhurried.url);
  await card(0, "a1a2").getByText("draw").waitFor();
  assert.equal(await page.locator(".value.good").count(), 0);
  await load({ fen: "7k/8/5K2/8/8/8/8/R7 w - - 140 120" });
  await page.getByLabel("Filter the moves of ply 1").fill("Kg6");
  await card(0, "f6g6").getByText("win in 3").waitFor();
});

test("chance's outcomes have their odds", async () => {
  await open("pig", "", "set=target:10");
  await card(0, "roll").click();
  await see(".level:nth-child(2) h3", "chance6 outcomes");
  await card(1, "3").getByText("1/6").waitFor();
  await see(".level:nth-child(2) .value", /[+-]0\.\d\d/);
});

test("what a move changed stays in view when the facts are scrolled", async () => {
  await open("chess", "e4");
  await page.locator("#facts").evaluate((facts) => facts.scrollTo(0, facts.scrollHeight));
  const { y, height } = await page.locator("#changes .added").first().boundingBox();
  const top = await page.evaluate(
    (at) => globalThis.document.elementsFromPoint(900, at).map(({ id }) => id),
    y + height / 2,
  );
  assert.ok(top.includes("changes"));
});
