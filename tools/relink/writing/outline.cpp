#include "tools/relink/writing/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace ruse::relink {
namespace {

using Lines = std::vector<std::string_view>;

// Each keeps its newline.
Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

bool is_comment(std::string_view line) { return line.starts_with("//"); }

Lines code_of(std::string_view text) {
  Lines lines = lines_of(text);
  std::erase_if(lines, is_comment);
  return lines;
}

// Where a variant's own lines go, among those of its base.
enum class Own : uint8_t { first, last };

// The lines that a variant needs to make `patched` from `base`, with the comments that are new. Nothing if none can.
std::optional<std::string> lines_added(std::string_view base, std::string_view patched, Own own) {
  const Lines inherited = code_of(base);
  const Lines all = code_of(patched);
  if (inherited.size() > all.size()) return std::nullopt;
  const size_t start = own == Own::first ? all.size() - inherited.size() : 0;
  if (!std::equal(inherited.begin(), inherited.end(), all.begin() + static_cast<ptrdiff_t>(start))) return std::nullopt;

  const Lines base_lines = lines_of(base);
  const std::set<std::string_view> known(base_lines.begin(), base_lines.end());
  std::string added;
  size_t place = 0;
  for (const std::string_view line : lines_of(patched)) {
    const bool is_inherited =
        is_comment(line) ? known.contains(line) : place >= start && place < start + inherited.size();
    if (!is_inherited) added += line;
    if (!is_comment(line)) ++place;
  }
  return added;
}

std::string comments_added(std::string_view base, std::string_view patched) {
  return lines_added(base, patched, Own::last).value_or("");
}

void add_paragraph(std::string& text, const std::string& paragraph) {
  if (!text.empty() && !paragraph.empty()) text += '\n';
  text += paragraph;
}

std::string state_block(const StateOutline& state, std::string_view base, const std::string& inside) {
  return fmt::format("state {}{} {} // guid {}\n{}{}", state.name, base, inside.empty() ? "{}" : "{", state.guid,
                     inside, inside.empty() ? "" : "}\n");
}

std::string state_text(const StateOutline& state) {
  const std::string layer = state.layer.states.empty() ? "" : layer_text("layer", state.layer);
  return state.remarks + state_block(state, "", state.components + layer + state.transitions);
}

std::string layer_changes(const LayerOutline& base, const LayerOutline& patched);

// What goes inside `state S: base { }`. Nothing if the state must be written anew.
std::optional<std::string> state_changes(const StateOutline& base, const StateOutline& patched) {
  const auto components = lines_added(base.components, patched.components, Own::last);
  const auto transitions = lines_added(base.transitions, patched.transitions, Own::first);
  if (!components || !transitions || base.layer.states.empty() != patched.layer.states.empty()) return std::nullopt;
  if (base.layer.states.empty()) return *components + *transitions;
  // A variant's components would start after the base's layer, and not before it.
  if (!code_of(*components).empty() || !obstacle_to_variant(base.layer, patched.layer).empty()) return std::nullopt;
  std::string layer = layer_changes(base.layer, patched.layer);
  if (!code_of(layer).empty()) layer = "layer {\n" + layer + "}\n";
  return *components + layer + *transitions;
}

std::string changed_state_text(const StateOutline& base, const StateOutline& patched) {
  const std::optional<std::string> changes = state_changes(base, patched);
  if (!changes) return state_text(patched);
  const std::string remarks = comments_added(base.remarks, patched.remarks);
  return remarks.empty() && changes->empty() ? "" : remarks + state_block(patched, ": base", *changes);
}

std::string layer_changes(const LayerOutline& base, const LayerOutline& patched) {
  std::map<std::string_view, const StateOutline*> inherited;
  for (const StateOutline& state : base.states) inherited[state.name] = &state;
  std::string text = lines_added(base.overrides, patched.overrides, Own::first).value_or("");
  for (const StateOutline& state : patched.states) {
    const auto found = inherited.find(state.name);
    add_paragraph(text, found == inherited.end() ? state_text(state) : changed_state_text(*found->second, state));
  }
  return text;
}

}  // namespace

std::string layer_text(const std::string& header, const LayerOutline& layer) {
  std::string inside = layer.overrides;
  for (const StateOutline& state : layer.states) add_paragraph(inside, state_text(state));
  return fmt::format("{}{} {{\n{}}}\n", layer.heading, header, inside);
}

// A patch removes no node, so with the same entry, each of the base's states is there under the same name.
std::string obstacle_to_variant(const LayerOutline& base, const LayerOutline& patched) {
  if (base.states.empty()) return "that has no nodes";
  if (base.states[0].name != patched.states[0].name || base.states[0].guid != patched.states[0].guid)
    return "a variant cannot change the entry state";
  if (lines_added(base.overrides, patched.overrides, Own::first)) return "";
  return lines_added(base.overrides, patched.overrides, Own::last)
             ? "a variant's overrides would be tried before the base's"
             : "a variant cannot remove or change an override";
}

std::string variant_text(const std::string& header, const LayerOutline& base, const LayerOutline& patched) {
  const std::string inside = layer_changes(base, patched);
  return fmt::format("{}{} {{{}{}}}\n", comments_added(base.heading, patched.heading), header,
                     inside.empty() ? "" : "\n", inside);
}

}  // namespace ruse::relink
