// What the page calls each file.
import { type Place, data, fileOf, lineOf } from "./data";

const paths = [...new Set(data.files.map(({ path }) => path))];

/** From each tail of a path, such as "bosses/base.ruse", to how many paths end so. */
const tailCounts = new Map<string, number>();
const tailsOf = (path: string): string[] =>
  path.split(/[/\\]/).map((_, index, parts) => parts.slice(-1 - index).join("/"));
for (const tail of paths.flatMap(tailsOf)) tailCounts.set(tail, (tailCounts.get(tail) ?? 0) + 1);

/** A file that was edited while the game ran has a text for each version. */
const versions = new Map(paths.map((path) => [path, [] as string[]]));
for (const { path, text } of data.files) if (!versions.get(path)!.includes(text)) versions.get(path)!.push(text);

/** The whole path, and which version it is if there are several. */
export function fileTitle(file: number): string {
  const { path, text } = data.files[file] ?? { path: "", text: "" };
  const texts = versions.get(path) ?? [];
  return texts.length > 1 ? `${path} (version ${texts.indexOf(text) + 1} of ${texts.length})` : path;
}

/** "base.ruse:12", with as many folders as it takes to tell the file from the others. */
export function placeText(place: Place): string {
  const path = data.files[fileOf(place)]?.path ?? "";
  return `${tailsOf(path).find((tail) => tailCounts.get(tail) === 1) ?? path}:${lineOf(place)}`;
}
