// Starts the program's server on a free loopback port, and a browser to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.PRECEPT ?? fileURLToPath(new URL("../../build/precept", import.meta.url));

export async function startServer(...words) {
  const child = spawn(program, ["serve", ...words, "--port", "0", "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    const stop = () => child.kill() && once(child, "exit");
    return { url: JSON.parse(line).url, stop };
  }
  throw new Error(`${program} ended without serving`);
}

export function startBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH: install it, or name it in CHROMIUM");
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...offline] });
}
