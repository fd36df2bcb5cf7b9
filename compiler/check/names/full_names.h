// The names by which the game knows a program's declarations.
#pragma once

#include <optional>
#include <vector>

#include "compiler/check/state/checker.h"

namespace ruse::check {

// Senses, events, externs and agent types are the game's vocabulary. The game gives each by one name, so a second of
// that name would silently go without.
void check_vocabulary(Checker& checker);

// Gives each symbol its short name.
void shorten_names(Checker& checker);

// See Program::names.
std::vector<GameName> list_game_names(const Checker& checker);

// Nothing for a constant, a function or a subtree, which an image does not name. An extern also has that kind.
std::optional<vm::NameKind> name_kind_of(const Symbol& symbol);

}  // namespace ruse::check
