import { homedir } from "node:os";
import { resolve } from "node:path";

/** The program that the setting `ruse.path` means. A bare name is left for the system to find on the PATH. */
export function resolveProgram(setting: string, base: string): string {
  const program = setting.trim() || "ruse";
  if (!/[\\/]/.test(program)) return program;
  return resolve(
    base,
    program.replace(/^~(?=[\\/])/, homedir).replace("${workspaceFolder}", () => base),
  );
}
