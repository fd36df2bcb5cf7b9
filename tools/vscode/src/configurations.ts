import { resolve } from "node:path";
import type { DebugConfiguration } from "vscode";

export const attachConfiguration: DebugConfiguration = { type: "ruse", request: "attach", name: "Attach to the game" };

/** What Run and Debug offers without a launch.json. */
export const offeredConfigurations: DebugConfiguration[] = [
  { type: "ruse", request: "launch", name: "Run this script", program: "${file}" },
  attachConfiguration,
];

/** Fills in what the user has left out. F5 without a launch.json gives an empty configuration. */
export function completeConfiguration(
  given: Partial<DebugConfiguration>,
  folder: string,
  importFolders: string[],
): DebugConfiguration {
  return {
    cwd: folder,
    importFolders: importFolders.map((each) => resolve(folder, each)),
    ...((given.request ? given : offeredConfigurations[0]) as DebugConfiguration),
    ...(given.noDebug && { noDebug: true }),
  };
}
