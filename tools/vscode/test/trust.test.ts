// Runs the bundled extension against a stand-in for VS Code, in a workspace whose `ruse` leaves a mark when it is run.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import Module from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";

const handlers: Record<string, (event?: unknown) => unknown> = {};
let setting = "";
const workspace = {
  isTrusted: false,
  workspaceFolders: [{ uri: { scheme: "file", fsPath: "" } }],
  getConfiguration: () => ({ get: (key: string, otherwise: unknown) => (key === "path" ? setting : otherwise) }),
  onDidGrantWorkspaceTrust: (handler: () => unknown) => (handlers.trust = handler),
  onDidChangeConfiguration: (handler: () => unknown) => (handlers.settings = handler),
};
const editor: Record<string | symbol, unknown> = {
  workspace,
  commands: { registerCommand: (name: string, handler: () => unknown) => (handlers[name] = handler) },
  debug: {
    registerDebugAdapterDescriptorFactory: (_: string, factory: { createDebugAdapterDescriptor: () => unknown }) =>
      (handlers.debug = factory.createDebugAdapterDescriptor),
    registerDebugConfigurationProvider: () => undefined,
  },
  window: { showErrorMessage: async () => undefined, showWarningMessage: async () => undefined },
};

// The language client derives from some of the editor's classes as it loads. Any class will do for those.
const vscode = new Proxy(editor, { get: (known, name) => known[name] ?? Object });
const original = Module.prototype.require;
Module.prototype.require = function (this: Module, name: string) {
  return name === "vscode" ? vscode : original.call(this, name);
} as typeof original;
const extension: typeof import("../src/extension") = require(join(__dirname, "extension.js"));

const routes: [way: string, setting: string, searched: (folder: string) => string][] = [
  ["a relative path", "./ruse", () => "/nowhere"],
  ["the workspace's variable", "${workspaceFolder}/ruse", () => "/nowhere"],
  ["a folder on the PATH", "ruse", (folder) => folder],
  ["the working folder", "ruse", () => "."],
];

for (const [way, path, searched] of routes) {
  test(`a program that is found by ${way} runs only once the workspace is trusted`, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "ruse-"));
    const { PATH } = process.env;
    context.after(() => {
      process.env.PATH = PATH;
      rmSync(folder, { recursive: true });
    });
    const mark = join(folder, "mark");
    writeFileSync(join(folder, "ruse"), `#!/bin/sh\n: > "${mark}"\nexit 1\n`, { mode: 0o755 });
    process.env.PATH = searched(folder) + delimiter + PATH;
    setting = path;
    workspace.workspaceFolders[0]!.uri.fsPath = folder;

    workspace.isTrusted = false;
    await extension.activate({ subscriptions: [] } as never);
    await handlers["ruse.restart"]!();
    await handlers.settings!({ affectsConfiguration: () => true });
    assert.ok(!existsSync(mark));
    assert.throws(() => handlers.debug!(), /Trust this workspace/);

    workspace.isTrusted = true;
    await handlers.trust!();
    assert.ok(existsSync(mark));
  });
}
