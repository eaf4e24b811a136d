// What the page does for somebody who is writing rules.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  click,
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

const base = (condition, size = 3) => `(define (game base) (:format 1)
  (:settings (size ${size} (range 2 9))) (:players x o) (:board size size)
  (:predicates (mark ?p - player ?c - cell)) (:legend ("X" (mark x ?c)) ("O" (mark o ?c)) ("."))
  (:action place :parameters (?c - cell)
    :precondition (and (not (mark x ?c)) (not (mark o ?c)) ${condition}) :effect (mark mover ?c)))`;
const mine = (more) => `(define (game mine) (:format 1) (:extends "base.pddl")\n${more})`;

async function serveFiles(t) {
  const folder = await mkdtemp(join(tmpdir(), "precept-"));
  const write = (name, text) => writeFile(join(folder, name), text);
  await write("base.pddl", base(""));
  await write("mine.pddl", mine(""));
  let own = await startServer(join(folder, "mine.pddl"));
  t.after(async () => {
    await page.goto("about:blank");
    await Promise.all([own.stop(), rm(folder, { recursive: true })]);
  });
  await page.goto(own.url);
  await click("a1", "b2", "c3");
  await seePlies(3);
  const restart = async (meanwhile) => {
    await own.stop();
    await meanwhile();
    own = await startServer(join(folder, "mine.pddl"), "--port", new URL(own.url).port);
  };
  return { write, restart };
}

const noCentre = '(says (not (= ?c b2)) "the centre is closed")';

test("an edit to a base keeps the legal moves, says where they stop, and can be taken back", async (t) => {
  const { write } = await serveFiles(t);
  await write("base.pddl", base(noCentre));
  await see("#remarks", "move 2, 'b2', is refused: the centre is closed");
  await seePlies(1);
  await see("#history s", "c3");
  await write("base.pddl", base("", 4));
  await seeCell("d4, empty");
  await seePlies(3);
  await seeNo("#remarks");
});

test("an edit made while the server was stopped does the same", async (t) => {
  const { write, restart } = await serveFiles(t);
  await restart(() => write("base.pddl", base(noCentre)));
  await see("#remarks", "the centre is closed");
  await click("a2");
  await seeCell("a2, o O");
});

test("mistakes are shown with their lines over the last good rules, and so is what lint finds", async (t) => {
  const { write } = await serveFiles(t);
  await see("#linted", "Nothing found in all");
  await write("mine.pddl", mine("(:end (mrak x a3) (draw))"));
  await see("#broken:not([hidden]) #mistakes", /mine.pddl:2:\d+.*mrak/);
  await click("a2");
  await seePlies(4);
  await write("mine.pddl", mine("\n(:valid corner-is-free (not (mark o a3)))"));
  await seeNo("#broken");
  await see("#findings li", /Mistake .*mine.pddl:3:.*corner-is-free/);
  await press("Show where");
  await seeCell("a3, o O");
});

test("a position is set up by clicking, is refused while it is not valid, and outlasts a reload", async () => {
  await open("tictactoe", "b2");
  await press("Set up");
  await press("X");
  await click("a1", "c3");
  await see("#message", "Not valid yet");
  await press("Done");
  await see("#message", "this position is not valid");
  await click("c3");
  await press("O");
  await click("c1");
  await seeCell("c1, o O");
  await page.reload();
  await press("Done");
  await see("#status", "o to move");
  await click("c3");
  await seePlies(1);
  await page.reload();
  await seeCell("a1, x X");
});

test("values, facts and the turn are set up too, and Cancel goes back", async () => {
  await open("nim", "2:1");
  await press("Set up");
  await type("Add a fact, or set a value", "size 4 = 2");
  await page.getByLabel("To move").selectOption("first");
  await see("#status", "first");
  await see("#stated", "size 4 = 2");
  await type("Add a fact, or set a value", "size 9 = 2");
  await see("#message.refusal", "9");
  await press("Cancel");
  await seePlies(1);

  await open("chess");
  await press("Set up");
  await press("may-castle h1 ×");
  await seeNo('#stated button:has-text("may-castle h1")');
  await open("lasca");
  await press("Set up");
  await press("b");
  await click("a1");
  await seeCell("a1, black wb");
});

test("a condition marks the cells where it holds, move after move", async () => {
  await open("tictactoe", "a1 b2");
  await type("Ask a condition", "(mark x ?c)");
  await see("#answer", "It holds in 1 way. ?c: a1");
  await click("c3");
  await see("#answer", "2 ways");
  assert.deepEqual(await marked("queried"), ["a1", "c3"]);
  await type("Ask a condition", "(mrak x ?c)");
  await see("#answer.mistakes", "did you mean 'mark'");
  assert.deepEqual(await marked("queried"), []);
});

test("a position that was set up is put aside when the rules no longer allow it", async (t) => {
  const { write } = await serveFiles(t);
  await press("Set up");
  await press("Done");
  await write("base.pddl", base("").replaceAll("mark", "stone"));
  await see("#remarks", "The position that was set up is dropped");
  await see("#aside:not([hidden])", "Your mine position is put aside");
  await write("base.pddl", base(""));
  await see("#changes:empty");
  await seeNo("#remarks");
  await press("Bring it back");
  await seeCell("b2, o O");
});
