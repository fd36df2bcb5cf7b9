// The words of a search. A text's mask has a bit for each of them that it holds.
import { data, text } from "./data";

const letter = String.raw`[\p{L}\p{M}\p{N}_]`;
const isLetter = new RegExp(`^${letter}`, "u");
const mostTerms = 30;

/** A term matches whole words, and whole numbers: `5` is not in `0.5`. A `*` at either end lets the word go on. */
function patternOf(term: string): RegExp {
  const core = term.replace(/^\*(?=.)|(?<=.)\*$/g, "");
  const escaped = core.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const start = isLetter.test(term) ? String.raw`(?<!${letter}|\d\.)` : "";
  // The keys show 5.0 as 5, and Why shows it as 5.0.
  const end = isLetter.test([...term].at(-1)!) ? String.raw`(?:\.0)?(?!${letter}|\.\d)` : "";
  return new RegExp(start + escaped + end, "iu");
}

export class Query {
  private readonly patterns: RegExp[];
  private readonly masks = new Int32Array(data.strings.length).fill(-1);

  /** Words in double quotes must stand together. */
  constructor(words: string) {
    const terms = [...words.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => (phrase ?? word).trim());
    this.patterns = terms.filter(Boolean).slice(0, mostTerms).map(patternOf);
  }

  isMet(mask: number): boolean {
    return mask !== 0 && mask === 2 ** this.patterns.length - 1;
  }

  mask(words: string): number {
    const plain = words.replaceAll("`", "");
    return this.patterns.reduce((mask, pattern, index) => (pattern.test(plain) ? mask | (1 << index) : mask), 0);
  }

  /** Of one of the recording's strings. */
  maskAt(string: number): number {
    if (this.masks[string] === -1) this.masks[string] = this.mask(text(string));
    return this.masks[string] ?? 0;
  }
}
