// What the editor has said that it can take: its client capabilities.
#pragma once

#include <set>

#include "tools/lsp/protocol/json.h"

namespace ruse::lsp {

// A kind of symbol or of completion, by the protocol's number, and its nearest match in the protocol's first version.
struct Kind {
  int number = 0;
  int original = number;
};

// The kinds that the editor has listed. One that lists none knows only the original ones.
struct KindSet {
  std::set<int> listed;

  int nearest(Kind kind) const { return listed.contains(kind.number) ? kind.number : kind.original; }
};

struct Abilities {
  bool markdown_hover = false;
  bool markdown_completion = false;
  bool parameter_offsets = false;
  bool nested_symbols = false;
  bool prepared_rename = false;
  bool action_literals = false;
  bool preferred_actions = false;
  bool applies_edits = false;
  bool watches_files = false;
  bool watches_any_folder = false;
  KindSet completion_kinds;
  KindSet document_symbol_kinds;
  KindSet workspace_symbol_kinds;
};

Abilities abilities_of(const Json& capabilities);

}  // namespace ruse::lsp
