// A debugging session as an editor has it, and the games to attach to.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";

export const root = realpathSync(process.env.RUSE_ROOT!);
export const build = process.env.RUSE_BUILD_DIR!;
export const ruse = join(build, "ruse");
export const hasNative = process.env.RUSE_HAS_NATIVE !== "OFF";
const patience = 60_000;

/** A folder with copies of these files. Games leave their addresses in it, so a test can reach no other's. */
export function scratch(context: TestContext, ...files: string[]): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ruse debug ")));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const file of files) cpSync(join(root, file), join(folder, file.split("/").at(-1)!));
  process.env.RUSE_LINK_FOLDER = join(folder, "links");
  return folder;
}

export function lineOf(path: string, text: string): number {
  const line =
    readFileSync(path, "utf8")
      .split("\n")
      .findIndex((each) => each.includes(text)) + 1;
  assert.ok(line > 0, `${path} has ${text}`);
  return line;
}

export function edit(path: string, from: string, to: string): void {
  lineOf(path, from);
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

export async function until(what: string, holds: () => boolean): Promise<void> {
  for (const start = Date.now(); !holds(); await sleep(10)) assert.ok(Date.now() - start < patience, what);
}

export class Game {
  printed = "";
  readonly process: ChildProcess;

  constructor(context: TestContext, program: string, ...words: string[]) {
    this.process = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
    this.process.stdout!.on("data", (bytes: Buffer) => (this.printed += bytes));
    context.after(() => this.process.kill("SIGKILL"));
  }

  prints(text: string): Promise<void> {
    return until(`the game prints ${text}`, () => this.printed.includes(text));
  }
}

type Stopped = DebugProtocol.StoppedEvent["body"];

export class Session extends DebugClient {
  output = "";
  stopped: Stopped = { reason: "" };
  readonly adapter: ChildProcess = spawn(ruse, ["debug"], { stdio: ["pipe", "pipe", "inherit"] });

  constructor(context: TestContext) {
    super(ruse, "debug", "ruse");
    this.defaultTimeout = patience;
    this.connect(this.adapter.stdout!, this.adapter.stdin!);
    this.on("output", (event: DebugProtocol.OutputEvent) => (this.output += event.body.output));
    context.after(() => this.adapter.kill("SIGKILL"));
  }

  /** Up to where an editor sets its breakpoints. */
  async open(request: "launch" | "attach", settings: object): Promise<this> {
    await this.initializeRequest();
    let isReady = false;
    this.once("initialized", () => (isReady = true));
    await this.send(request, settings);
    await until("it is initialized", () => isReady);
    return this;
  }

  /** Sends a request that goes on, and waits for the next stop. */
  async go(request: string, threadId = this.stopped.threadId): Promise<Stopped> {
    const signal = AbortSignal.timeout(patience);
    const [[event]] = await Promise.all([once(this, "stopped", { signal }), this.send(request, { threadId })]);
    return (this.stopped = event.body);
  }

  async breakAt(path: string, ...places: [text: string, condition?: string][]): Promise<DebugProtocol.Breakpoint[]> {
    const breakpoints = places.map(([text, condition]) => ({ line: lineOf(path, text), condition }));
    return (await this.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
  }

  async breakOn(...breakpoints: DebugProtocol.FunctionBreakpoint[]): Promise<DebugProtocol.Breakpoint[]> {
    return (await this.setFunctionBreakpointsRequest({ breakpoints })).body.breakpoints;
  }

  async frames(threadId = this.stopped.threadId!): Promise<DebugProtocol.StackFrame[]> {
    return (await this.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async names(): Promise<string[]> {
    return (await this.frames()).map((frame) => frame.name);
  }

  /** The text from where a frame is, to the end of its line. */
  async place(depth = 0): Promise<string> {
    const { source, line, column } = (await this.frames())[depth]!;
    const text = source!.path
      ? readFileSync(source!.path, "utf8")
      : (await this.sourceRequest({ sourceReference: source!.sourceReference! })).body.content;
    return text.split("\n")[line - 1]!.slice(column - 1);
  }

  async placeAfter(request: string): Promise<string> {
    await this.go(request);
    return this.place();
  }

  async scopeReference(name: string, depth = 0): Promise<number> {
    const { scopes } = (await this.scopesRequest({ frameId: (await this.frames())[depth]!.id })).body;
    return scopes.find((scope) => scope.name === name)?.variablesReference ?? 0;
  }

  async scope(name: string, depth = 0): Promise<Record<string, string>> {
    const variablesReference = await this.scopeReference(name, depth);
    if (variablesReference === 0) return {};
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
  }

  async ask(expression: string, depth = 0): Promise<string> {
    const frameId = (await this.frames())[depth]!.id;
    return (await this.evaluateRequest({ expression, frameId, context: "repl" })).body.result;
  }

  async agent(): Promise<string | undefined> {
    return (await this.threadsRequest()).body.threads.find((thread) => thread.id === this.stopped.threadId)?.name;
  }

  prints(text: string): Promise<void> {
    return until(`the debugger prints ${text}`, () => this.output.includes(text));
  }
}
