import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugger";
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

function locate(): { program: string; cwd: string } {
  // Without a workspace, the editor's own working folder is one that nobody was asked to trust.
  const cwd = workspace.workspaceFolders?.find((folder) => folder.uri.scheme === "file")?.uri.fsPath ?? homedir();
  return { program: resolveProgram(workspace.getConfiguration("ruse").get("path", "ruse"), cwd), cwd };
}

async function start(): Promise<void> {
  // Even the user's own setting can lead into the workspace: by a relative path, a link, a folder on the PATH, or the
  // working folder, which Windows searches first. So no program is run at all until the workspace is trusted.
  if (!workspace.isTrusted) return;
  const settings = workspace.getConfiguration("ruse");
  const { program, cwd } = locate();
  try {
    // The client's own report of a missing program does not say what to do about it.
    await promisify(execFile)(program, ["--version"], { cwd, timeout: 10_000 });
    client = new LanguageClient(
      "ruse",
      "Ruse",
      { command: program, args: ["lsp"], options: { cwd } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "ruse" })),
        initializationOptions: { importFolders: settings.get<string[]>("importFolders", []) },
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
  const restart = (): Promise<void> => (lastChange = lastChange.then(stop).then(start));
  context.subscriptions.push(
    ...registerDebugger(locate),
    commands.registerCommand("ruse.restart", () =>
      workspace.isTrusted
        ? restart()
        : window.showWarningMessage("Trust this workspace to start the Ruse language server."),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ruse") && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastChange.then(stop);
}
