// The matches of a search, a few at a time, at the top of Why.
import { type Child, make } from "./dom";
import { listRow, prose } from "./reasons";
import { firstHitAhead, isSelected, results, show } from "./search";

const mostShown = 5;

export function hitList(): Child {
  const hits = results()?.hits;
  if (!hits) return undefined;
  const selected = hits.findIndex(isSelected);
  const first = Math.max(Math.min((selected >= 0 ? selected : firstHitAhead(hits)) - 2, hits.length - mostShown), 0);
  const rows = hits.slice(first, first + mostShown).map((hit) => {
    const name = make("span", "badge", hit.agent.name);
    const row = listRow(hit.step, isSelected(hit), () => show(hit), name, hit.label);
    if (hit.detail) row.append(make("small", "", ...prose(hit.detail)));
    return row;
  });
  const count = `${selected >= 0 ? `${selected + 1} of ` : ""}${hits.length} ${hits.length === 1 ? "match" : "matches"}`;
  const hint = hits.length === 0 && make("p", "hint", "Search goes by whole words. To find part of one, add a *.");
  return make("div", "hits", make("h4", "", count), hint, ...rows);
}
