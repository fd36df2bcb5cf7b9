// Where a name is used throughout the workspace, and renaming it.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/lsp/workspace/workspace.h"

namespace ruse::lsp {

// A name in the main file: a use, or the definition itself.
struct Mention {
  uint32_t definition;
  syntax::Span span;
};

std::optional<Mention> mention_at(const Analysis& analysis, uint32_t offset);

// Its uses and its definition, as far as they are in the main file.
std::vector<syntax::Span> mentions_of(const Analysis& analysis, uint32_t definition);

// For an import it is the start of the module's file.
syntax::Span place_of(const check::Definition& definition);

std::vector<Location> find_references(Workspace& workspace, const std::shared_ptr<Analysis>& analysis,
                                      uint32_t definition, bool with_definition);

struct Found {
  std::shared_ptr<Analysis> analysis;
  const check::Definition* definition;
};

// Of an agent or a behaviour, its variants. Of a state, those that extend it or take its place.
std::vector<Found> find_variants(Workspace& workspace, const std::shared_ptr<Analysis>& analysis, uint32_t definition,
                                 bool only_direct);

// Says to the user why a request cannot be carried out.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// These throw a Refusal.

Mention renameable_at(const Analysis& analysis, uint32_t offset);
// The edits, by URI. A name is refused if with it any program would have a new error, or mean something else.
std::map<std::string, std::vector<TextEdit>> rename(Workspace& workspace, const std::shared_ptr<Analysis>& analysis,
                                                    uint32_t offset, const std::string& new_name);

}  // namespace ruse::lsp
