// Runs the grammar on the engine that VS Code itself uses.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, Registry } from "vscode-textmate";

const root = join(__dirname, "../../..");
const read = (path: string): string => readFileSync(join(root, path), "utf8");

const grammar: Promise<IGrammar> = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async () => null,
}).addGrammar(JSON.parse(read("tools/vscode/ruse.tmLanguage.json")));

interface Piece {
  text: string;
  scope: string;
}

async function highlight(source: string): Promise<Piece[]> {
  const ruse = await grammar;
  let stack = INITIAL;
  return source.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = ruse.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map((token) => ({
      text: line.slice(token.startIndex, token.endIndex),
      scope: token.scopes.at(-1) ?? "",
    }));
  });
}

// In each sample, just the pieces between « and » have a scope of its kind.
const samples: [RegExp, string[]][] = [
  [
    /^(keyword\.(control|operator\.expression)|storage|constant\.language|variable\.language)/,
    [
      "«import» std.combat",
      "«enum» Move { light, heavy }; «struct» Hit { weight: int }; «const» reach = 2",
      "«blackboard» { rage = 0; state = 1 }; «shared» { idle: bool }; «sense» limit: float",
      "«event» Hit(weight: float); «agent» Boss { «run» Battle «or» Passive }",
      "«extern» «action» Attack(move: Move) «within» 10s «cooldown» 2s { «wait» «until» «not» busy }",
      "«fn» f(«ref» slot: entity?, pick: «fn»(entity) -> bool) { «return» «if» a «then» «true» «else» «false» }",
      "«goal» G { «enter» {}; «activate» {}; «update» «every» 1s { «replan» }; «exit» {} }",
      "«on» Hit «if» a «and» b { «consume» }; «interrupt» «when» c «resume» { «succeed» }",
      "«machine» M { «override» «on» Hit -> A; «state» A { «layer» «resume» {}; «after» 1s -> «end» } }",
      "«when» «done» -> «choose» { «weight» 3: A }; «when» «failed» -> «fail»",
      "«controller» C «every» 1s { «subtree» Eat; «idle» Wander }; «plan» Eat «preemptible»; «stop»",
      "«choose» «best» { «weight» 1: A; «limit» 1: A; «otherwise»: B «for» 2s }",
      "«loop» { «yield»; «break» }; «while» x «in» xs { «continue» }; «match» n «mod» 2 { 0: «fail» }",
      "«push» «try» A; «wait» «on» Hit; «every» 1s {}; «require» «let» x = y; «var» z = «none»",
      "«defer» {}; «together» { «do» A }; «race» {}; «commit» {}; «extend» «parent» 2s; «raise» Hit; «send» «self» Hit",
      '«test» "t" «rate» 10 { «let» a = «spawn» A «team» 1; «advance»; «expect» a «is» B; «assign» a C; «destroy» a }',
      "«private» «extern» «action» A; «private» «blackboard» { a = 1 }; «shared» { «private» a = 1, «private» b: int }",
      "«private» «sense» { a: int }; «sense» «private» b: int; «renamed» Item.potion «to» flask",
      '«import» "soldiers.csv"; «world» «sense» level = 1; «private» «world» «sense» { pace = 2 }',
      "«agent» Spearman: Soldier { speed = 2, «replace» base.Cuts «with» Pokes }; «state» Patrol: «base» {}",
      "«options» Basics(keen: float) { «options» Far; «scale» 50%: Cuts; «for» n «in» Need { «weight» 1: Eat(n) } }",
      "«interrupt» Hit «held» 500ms {}; «on» Hit(x) «held» -> A; «when» seen «for» 2s -> B; «send» «team» Hit",
      "«action» Scout -> vec3 { «let» m = «spawn» Militia; «return» «match» e { .a: «self» «is» A; _: «false» } }",
      "world = options + scale; replace = with; scale *= held; «if» match «and» held { f(base, with: match) }",
      "private = renamed + to; «if» private «and» to { f(private, to: renamed) }",
      "«let» state = 1; state += weight; weight = limit * 2; stop(); idle.count = f(run: state)",
      "«if» best «and» rate > team { «return» parent }",
      "«do» Play(.if, .wait); a.state = waiting + format",
    ],
  ],
  [/^constant\.numeric/, ["«1_000» «1.5» «20%» «250ms» «1.5s» «2min» «8h» «0xFF» «1e-3» vec3 a1 «0»..«10»"]],
  [/^variable\.other\.enummember/, ["do Attack(«.light»); x = «.if»; a.b; xs[0].c; 0..n"]],
  [/^comment/, ["a «// wait»", "«/// Docs»", '"// text" «/*»« a»\n«b »«*/» c']],
  [/^string/, ['«"»«a {b} »\\"«"» c', 'print(«"»«hp »{hp + 1}«"»)', '«"»«unclosed»\nwait 1s']],
  [/^entity\.name\.function/, ["action «攻撃» { «größe»(1); «chance»(5%); xs.«add»(1) }"]],
];

for (const [kind, lines] of samples) {
  for (const marked of lines) {
    test(marked, async () => {
      const pieces = await highlight(marked.replace(/[«»]/g, ""));
      assert.deepEqual(
        pieces.filter((piece) => kind.test(piece.scope)).map((piece) => piece.text),
        [...marked.matchAll(/«(.*?)»/g)].map((match) => match[1]),
      );
    });
  }
}

test("the samples show every keyword of the language, and no other", () => {
  const shown = samples[0]?.[1].join() ?? "";
  const keywords = [...read("grammar/keywords.txt").matchAll(/^([a-z_]+) /gm)].map((match) => match[1]);
  assert.ok(keywords.length > 50);
  assert.deepEqual(
    keywords.filter((keyword) => !shown.includes(`«${keyword}»`)),
    [],
  );
  // These are names that the language gives, and are shown as keywords too.
  const builtIn = ["done", "failed", "end", "base"];
  const marked = [...shown.matchAll(/«(.*?)»/g)].map((match) => match[1] ?? "");
  assert.deepEqual(
    marked.filter((word) => !keywords.includes(word) && !builtIn.includes(word)),
    [],
  );
});

test("no string or comment of the standard library runs on past its end", async () => {
  const files = readdirSync(join(root, "stdlib/std")).filter((name) => name.endsWith(".ruse"));
  assert.ok(files.length > 0);
  for (const pieces of await Promise.all(files.map((name) => highlight(`${read(`stdlib/std/${name}`)}\ntrue`)))) {
    assert.deepEqual(pieces.at(-1), { text: "true", scope: "constant.language.ruse" });
  }
});
