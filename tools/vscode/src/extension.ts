import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, type FileSystemWatcher, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { resolveProgram } from "./program";

let client: LanguageClient | undefined;
// Restarts run one after another, so that there are never two servers.
let lastChange: Promise<void> = Promise.resolve();

async function explainFailure(program: string, error: unknown): Promise<void> {
  const cause = error instanceof Error ? error.message : String(error);
  const choice = await window.showErrorMessage(
    `Cannot run "${program}" (${cause}). Install Ruse, or set ruse.path to where it is.`,
    "Open Settings",
  );
  if (choice) await commands.executeCommand("workbench.action.openSettings", "ruse.path");
}

async function start(watcher: FileSystemWatcher): Promise<void> {
  const settings = workspace.getConfiguration("ruse");
  const program = resolveProgram(settings.get("path", "ruse"), workspace.workspaceFolders?.[0]?.uri.fsPath);
  try {
    // The client's own report of a missing program does not say what to do about it.
    await promisify(execFile)(program, ["--version"], { timeout: 10_000 });
    client = new LanguageClient(
      "ruse",
      "Ruse",
      { command: program, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "ruse" })),
        initializationOptions: { importFolders: settings.get<string[]>("importFolders", []) },
        synchronize: { fileEvents: watcher },
      },
    );
    await client.start();
  } catch (error) {
    void explainFailure(program, error);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that does not answer is ended by the client, and is no reason not to start another.
  if (stopping?.isRunning()) await stopping.dispose().catch(() => undefined);
}

export function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher("**/*.ruse");
  const restart = (): Promise<void> => (lastChange = lastChange.then(stop).then(() => start(watcher)));
  context.subscriptions.push(
    watcher,
    commands.registerCommand("ruse.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ruse") && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastChange.then(stop);
}
