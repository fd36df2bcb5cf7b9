#include "compiler/check/index.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ruse::check {
namespace {

bool covers(syntax::Span span, uint32_t file, uint32_t offset) {
  return span.file == file && span.begin <= offset && offset <= span.end && span.begin < span.end;
}

template <class Fits>
uint32_t type_of_shortest(const std::vector<TypedSpan>& entries, const Fits& fits) {
  const TypedSpan* best = nullptr;
  for (const TypedSpan& entry : entries) {
    if (!fits(entry.span)) continue;
    if (!best || entry.span.end - entry.span.begin < best->span.end - best->span.begin) best = &entry;
  }
  return best ? best->type : no_entry;
}

// A name hides only those of its own group.
int hiding_group(DefinitionKind kind) {
  using enum DefinitionKind;
  switch (kind) {
    case constant:
    case key:
    case sense:
    case function:
    case parameter: return static_cast<int>(variable);
    case enumeration: return static_cast<int>(structure);
    case goal:
    case machine:
    case controller:
    case subtree: return static_cast<int>(action);
    default: return static_cast<int>(kind);
  }
}

// The parameters, states and variables of its bases.
void add_inherited(const Index& index, uint32_t variant, std::vector<uint32_t>& entries) {
  for (const Definition* owner = &index.definitions[variant]; owner->inherits;) {
    owner = &index.definitions[owner->base];
    entries.insert(entries.end(), owner->children.begin(), owner->children.end());
    for (uint32_t entry = 0; entry < index.definitions.size(); ++entry) {
      if (index.definitions[entry].is_variable_of(*owner)) entries.push_back(entry);
    }
  }
}

}  // namespace

uint32_t Index::definition_at(uint32_t file, uint32_t offset) const {
  for (const Reference& reference : references) {
    if (covers(reference.span, file, offset)) return reference.definition;
  }
  for (uint32_t entry = 0; entry < definitions.size(); ++entry) {
    if (covers(definitions[entry].span, file, offset)) return entry;
  }
  return no_entry;
}

uint32_t Index::type_ending_at(uint32_t file, uint32_t offset) const {
  // In `a.b`, only `a` and the whole are expressions; in `x + y`, the shortest is `y`.
  return type_of_shortest(expressions, [&](syntax::Span span) { return span.file == file && span.end == offset; });
}

uint32_t Index::type_expected_at(uint32_t file, uint32_t offset) const {
  return type_of_shortest(expectations, [&](syntax::Span span) { return covers(span, file, offset); });
}

std::vector<uint32_t> Index::members_of(uint32_t definition) const {
  std::vector<uint32_t> members;
  std::set<uint32_t> hidden;
  for (const Definition* owner = &definitions[definition];; owner = &definitions[owner->base]) {
    for (const uint32_t child : owner->children) {
      if (!hidden.contains(child)) members.push_back(child);
      hidden.insert(definitions[child].base);
    }
    if (!owner->inherits) return members;
  }
}

uint32_t Index::root_of(uint32_t definition) const {
  while (definitions[definition].base != no_entry) definition = definitions[definition].base;
  return definition;
}

uint32_t Index::owner_at(uint32_t file, uint32_t offset) const {
  using enum DefinitionKind;
  uint32_t owner = no_entry;
  // A state is listed after what it is in.
  for (uint32_t entry = 0; entry < definitions.size(); ++entry) {
    const Definition& each = definitions[entry];
    const bool has_members = each.kind == goal || each.kind == machine || each.kind == controller || each.kind == state;
    if (has_members && each.extent.file == file && each.extent.begin < offset && offset < each.extent.end)
      owner = entry;
  }
  return owner;
}

std::vector<uint32_t> Index::top_level(uint32_t file) const {
  std::vector<uint32_t> entries;
  for (uint32_t entry = 0; entry < definitions.size(); ++entry) {
    const Definition& definition = definitions[entry];
    const bool is_top = definition.parent == no_entry && definition.kind != DefinitionKind::variable;
    if (is_top && definition.span.file == file) entries.push_back(entry);
  }
  std::sort(entries.begin(), entries.end(),
            [&](uint32_t a, uint32_t b) { return definitions[a].span.begin < definitions[b].span.begin; });
  return entries;
}

std::vector<uint32_t> Index::visible_in_cell(uint32_t file, uint32_t offset) const {
  const auto sheet = std::ranges::find(spreadsheets, file, &IndexedSpreadsheet::file);
  if (sheet == spreadsheets.end()) return {};
  const auto is_here = [&](syntax::Span cell) { return cell.begin <= offset && offset <= cell.end; };
  const bool wants_key = std::ranges::any_of(sheet->headers, is_here);
  const bool wants_agent = std::ranges::any_of(sheet->agents, is_here);
  std::vector<uint32_t> entries = visible_at(sheet->importer, 0);
  std::erase_if(entries, [&](uint32_t entry) {
    const Definition& definition = definitions[entry];
    const bool is_key = definition.kind == DefinitionKind::key || definition.kind == DefinitionKind::sense;
    return !(wants_key && is_key && !definition.is_world) && !(wants_agent && definition.kind == DefinitionKind::agent);
  });
  return entries;
}

std::vector<uint32_t> Index::visible_at(uint32_t file, uint32_t offset) const {
  std::vector<uint32_t> entries;
  for (uint32_t entry = 0; entry < definitions.size(); ++entry) {
    if (covers(definitions[entry].scope, file, offset)) entries.push_back(entry);
  }
  const auto start = [&](uint32_t entry) {
    return std::pair(definitions[entry].scope.begin, definitions[entry].span.begin);
  };
  std::sort(entries.begin(), entries.end(), [&](uint32_t a, uint32_t b) { return start(a) > start(b); });
  for (uint32_t owner = owner_at(file, offset); owner != no_entry; owner = definitions[owner].parent)
    add_inherited(*this, owner, entries);

  const std::vector<uint32_t> own = top_level(file);
  entries.insert(entries.end(), own.begin(), own.end());
  for (const uint32_t entry : own) {
    if (definitions[entry].module_file == no_entry) continue;
    for (const uint32_t imported : top_level(definitions[entry].module_file)) {
      const Definition& definition = definitions[imported];
      if (definition.kind != DefinitionKind::module && !definition.is_private) entries.push_back(imported);
    }
  }

  std::set<std::pair<int, std::string_view>> seen;
  std::erase_if(entries, [&](uint32_t entry) {
    const Definition& definition = definitions[entry];
    return definition.kind == DefinitionKind::test ||
           !seen.emplace(hiding_group(definition.kind), definition.name).second;
  });
  return entries;
}

}  // namespace ruse::check
