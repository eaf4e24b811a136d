import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  card,
  click,
  load,
  marked,
  open,
  page,
  press,
  see,
  seeCell,
  seePlies,
  startServer,
  usePage,
} from "./harness.js";

usePage(fileURLToPath(new URL("markup.pddl", import.meta.url)));

test("tic-tac-toe is played to a win, undone and restarted", async () => {
  await open("tictactoe");
  await click("a1", "b1", "a2", "b2", "a3");
  await see("#status", "x wins");
  assert.deepEqual(await marked("last"), ["a3"]);
  await click("c3");
  await see("#message", "the game is over");

  await press("Undo");
  await seeCell("a3, empty");
  await see("#status", "x to move");
  assert.deepEqual(await marked("target"), ["a3", "b3", "c1", "c2", "c3"]);
  await press("Redo");
  await see("#status", "x wins");

  await press("Restart");
  await seePlies(0);
  assert.equal(await page.locator(".cell.empty").count(), 9);
});

test("an illegal click shows the reason, and changes nothing", async () => {
  await open("tictactoe");
  await click("b2", "b2");
  await see("#message", "b2 is taken by x");
  await seePlies(1);
  await open("frog");
  await click("h8");
  await see("#message", "the piece on h8 is black's");
});

test("a game's own words are shown: how to play, scores, prompts, notices and the rule that ends it", async () => {
  await open("morris");
  await see("#about", "Nine Men's Morris Place your nine men");
  assert.equal(await page.title(), "Nine Men's Morris · Precept");
  await click("a1", "b2", "d1", "d2", "g1");
  await see("#message", "take one of black's men");
  await click("b2");
  await see("#standing .score", "men: white 9, black 8");

  await open("chess");
  await load({ moves: "e4 f5 Qh5" });
  await see("#standing .notice", "Check");
  await click("a7", "a6");
  await see("#message", "your king would be in check from the queen on h5");
  await load({ moves: "f3 e5 g4 Qh4" });
  await see("#standing .notice", "checkmate");
});

test("the computer replies, and Undo takes back both moves", async () => {
  await open("tictactoe");
  await page.getByLabel("Who plays o").selectOption("computer");
  await click("a1");
  await seePlies(2);
  await press("Undo");
  await seePlies(0);
  await press("Hint");
  await see("#message", "Try ");
  assert.equal((await marked("hinted")).length, 1);
});

test("Frog's tree opens lazily, with values and repetitions, and a line can be played from it", async (t) => {
  const unhurried = await startServer("frog", "--time", "600");
  t.after(() => page.goto("about:blank").then(unhurried.stop));
  await page.goto(unhurried.url);
  await card(0, "a1a2").getByText("win in 25").waitFor();
  assert.equal(await page.locator(".card").count(), 2);
  for (const [depth, move] of ["a1a2", "h8h7", "a2a1"].entries()) await card(depth, move).click();
  await card(3, "h7h8").getByText("repeats").waitFor();
  assert.equal(await card(3, "h7h6").locator(".repeat").count(), 0);
  await card(3, "h7h8").click();
  await card(4, "a1b1").locator("svg").waitFor();

  await press("Play this line");
  await seePlies(4);
  await see("#changes .deleted", "(has-frog black h7)");
  await see("#changes .added", "(has-frog black h8)");
});

test("a pawn is promoted to the piece that is chosen", async () => {
  await open("tictactoe");
  const board = [".......k", "P.......", "........", "........", "........", "........", ".P......", "K......."];
  await load({ game: "chess", board, turn: "white" });
  await seeCell("a7, white P");
  await click("a7");
  await page.locator(".cell.picked").waitFor();
  assert.deepEqual(await marked("target"), ["a8"]);
  await click("a8");
  await see("#message", "Choose");
  assert.equal(await page.locator("#offers button").count(), 4);
  await see("#offers [data-move=a7a8n]:has(svg)", "♞");
  await page.locator("#offers [data-move=a7a8n]").click();
  await seeCell("a8, white N");
});

test("a move in several steps is picked cell by cell", async () => {
  await open("draughts");
  const facts = [
    ["black", "b6"],
    ["white", "c5"],
    ["white", "e3"],
    ["white", "a1"],
  ].map((at) => ["piece", ...at]);
  await load({ game: "draughts", turn: "black", facts });
  await seeCell("a7, empty");
  await click("b6", "d4", "f2");
  await see("#history", "9x18x27");
});

test("a column is played from any of its cells, and a game with no board from a list", async () => {
  await open("connect4");
  await click("d6");
  await seeCell("d1, red R");
  await page.getByLabel("Game", { exact: true }).selectOption("nim");
  await page.locator('#offers [data-move="2:3"]').click();
  await see("#changes .added", "(= (size 2) 0)");
});

test("a game is saved with its settings, and loads back, in UTF-16 too", async () => {
  await open("hex");
  await page.getByLabel("size").fill("4");
  await page.getByLabel("size").press("Enter");
  await page.locator("[data-cell=e5]").waitFor({ state: "detached" });
  await click("b3");
  await seePlies(1);
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save")]);
  const saved = await readFile(await download.path(), "utf8");
  await open("frog");
  await load(Buffer.from(`\uFEFF${saved}`, "utf16le"));
  await seeCell("b3, black B");
  assert.equal(await page.locator(".cell").count(), 16);

  await load({ board: ["no"] });
  await see("#message", "position.json");
  await seeCell("b3, black B");
});

test("the board and the tree work by keyboard", async () => {
  await open("tictactoe");
  await page.locator("#restart").focus();
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await seeCell("b2, x X");
  for (const key of ["ArrowLeft", "Space"]) await page.keyboard.press(key);
  await seeCell("a2, o O");
  await page.keyboard.press("u");
  await seePlies(1);
  await page.getByLabel("Type a move").fill("9");
  await page.keyboard.press("Enter");
  await seeCell("c1, o O");

  await card(0, "a1").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await card(1, "a1").locator("svg").waitFor();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await card(2, "a3").waitFor();
  await page.locator("#follow").press("Enter");
  await seeCell("a2, x X");
  await seeCell("a1, o O");
});

test("a user's own game is played, and its texts stay text", async () => {
  await open("markup");
  await click("a1", "b1");
  await see("#status", "cy to move");
  await see("#history", "<img/src=x>b1");
  await see("#tree", "<img/src=x>c1");
  await see("#board", "<i>");
  assert.equal(await page.locator("main img, main i").count(), 0);
});

test("chance rolls by itself, also at the start, and undo goes back past it", async () => {
  await open("pig");
  await page.locator('#offers [data-move="roll"]').click();
  await seePlies(2);
  await see("#status", "to move");
  await page.locator("#undo").click();
  await seePlies(0);

  await open("twenty48");
  await seePlies(2);
  assert.ok((await page.locator("#offers button").count()) >= 2);
});

test("a seat sees only its own card, and the screen is passed between people", async () => {
  await open("kuhn");
  await seePlies(2);
  assert.match((await page.locator("#history button").allTextContents()).join(" "), /^[123] \?$/);
  await see("#hands .hand:has(.playing-card:not(.down))", "first's card");
  await see("#hands .hand:has(.down)", "second's card");
  await see("#standing", "stake: first 1, second 1");
  await see("#tree", "would give away secrets");

  await page.getByLabel("Who plays second").selectOption("person");
  await page.locator('#offers [data-move="check"]').click();
  await see("#curtain[open]", "Pass the screen to second");
  await press("I am second");
  await see("#hands .hand:has(.down)", "first's card");
  await page.reload();
  await see("#hands .hand:has(.playing-card:not(.down))", "second's card");
  assert.equal(await page.locator(".down").count(), 1);
  await page.locator('#offers [data-move="check"]').click();
  await see("#standing", "payoff");
});
