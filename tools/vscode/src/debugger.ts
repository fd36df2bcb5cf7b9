import {
  DebugAdapterExecutable,
  DebugConfigurationProviderTriggerKind,
  type Disposable,
  commands,
  debug,
  workspace,
} from "vscode";
import { attachConfiguration, completeConfiguration, offeredConfigurations } from "./configurations";

/** `locate` gives the `ruse` program and the folder to run it in. */
export function registerDebugger(locate: () => { program: string; cwd: string }): Disposable[] {
  const provideDebugConfigurations = () => offeredConfigurations;
  return [
    commands.registerCommand("ruse.attach", () =>
      debug.startDebugging(workspace.workspaceFolders?.[0], attachConfiguration),
    ),
    debug.registerDebugAdapterDescriptorFactory("ruse", {
      createDebugAdapterDescriptor() {
        if (!workspace.isTrusted) throw new Error("Trust this workspace to start the Ruse debugger.");
        const { program, cwd } = locate();
        return new DebugAdapterExecutable(program, ["debug"], { cwd });
      },
    }),
    debug.registerDebugConfigurationProvider("ruse", {
      provideDebugConfigurations,
      resolveDebugConfiguration: (folder, given) =>
        completeConfiguration(
          given,
          folder?.uri.fsPath ?? locate().cwd,
          workspace.getConfiguration("ruse").get<string[]>("importFolders", []),
        ),
    }),
    debug.registerDebugConfigurationProvider(
      "ruse",
      { provideDebugConfigurations },
      DebugConfigurationProviderTriggerKind.Dynamic,
    ),
  ];
}
