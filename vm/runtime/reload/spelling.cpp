#include "vm/runtime/reload/spelling.h"

#include "vm/format/tails.h"

namespace ruse::vm {
namespace {

// Trying the tails of a name takes time for each dot, and no real path has more.
constexpr int most_tails = 16;

enum class Scope : uint8_t { as_written, any_module, owner };

View<char> text_from(View<char> text, const char* first) { return {first, static_cast<uint32_t>(text.end() - first)}; }

View<char> own_name(View<char> name) {
  const char* first = name.end();
  while (first != name.begin() && first[-1] != '.') --first;
  return text_from(name, first);
}

uint64_t rename_key(Scope scope, NameKind kind, View<char> before, View<char> owner = {"", 0}) {
  return mix(mix(mix(hash_of(before), hash_of(owner)), static_cast<uint64_t>(kind)), static_cast<uint64_t>(scope));
}

// A name in brackets: a `ref`, `fn` or `action` argument, or a constant of a timer.
View<char> renamed_argument(const Renames& renames, View<char> name, bool in_any_module) {
  for (const NameKind kind : {NameKind::behaviour, NameKind::key, NameKind::external, NameKind::type}) {
    const View<char> renamed = renames.of_declaration(kind, name, in_any_module);
    if (renamed.data() != name.data()) return renamed;
  }
  return name;
}

uint64_t spell_word(NameKind kind, View<char> word, bool is_argument, const SpellingRules& spelling) {
  if (word[0] >= '0' && word[0] <= '9') return hash_of(word);
  if (word[0] == '.') {
    // A timer does not say which enum its member is of.
    word = own_name(word);
    return hash_of(spelling.renames != nullptr ? spelling.renames->of_declaration(NameKind::member, word, true) : word);
  }
  if (spelling.renames != nullptr) {
    word = is_argument ? renamed_argument(*spelling.renames, word, spelling.without_modules)
                       : spelling.renames->of_declaration(kind, word, spelling.without_modules);
  }
  return hash_of(spelling.without_modules ? own_name(word) : word);
}

}  // namespace

bool Renames::prepare() {
  const StringRows strings = program_.strings();
  for (const RenameInfo& rename : program_.tables().renames) {
    const View<char> before = strings[rename.before];
    const uint64_t key = rename.owner != 0 ? rename_key(Scope::owner, rename.kind, before, strings[rename.owner])
                                           : rename_key(Scope::as_written, rename.kind, before);
    if (!index_.add(key, rename.after) ||
        !index_.add(rename_key(Scope::any_module, rename.kind, own_name(before)), rename.after)) {
      return false;
    }
  }
  index_.sort();
  return true;
}

uint32_t Renames::of_part(NameKind kind, uint32_t owner, View<char> before) const {
  if (empty()) return no_index;
  // What is renamed in a machine is renamed in each of its instances.
  const char* name = program_.text(owner);
  return index_.find(rename_key(Scope::owner, kind, before, {name, static_cast<uint32_t>(dotted_name_size(name))}));
}

View<char> Renames::of_declaration(NameKind kind, View<char> before, bool in_any_module) const {
  uint32_t after = index_.find(in_any_module ? rename_key(Scope::any_module, kind, own_name(before))
                                             : rename_key(Scope::as_written, kind, before));
  // A script may have written only the end of the old path. A name with no path at all is the main file's.
  View<char> tail = before;
  for (int tried = 0; after == no_index && !in_any_module && tried < most_tails; ++tried) {
    const char* dot = std::find(tail.begin(), tail.end(), '.');
    if (dot == tail.end() || dot + 1 == own_name(tail).begin()) break;
    tail = text_from(tail, dot + 1);
    after = index_.find(rename_key(Scope::as_written, kind, tail));
  }
  return after != no_index ? program_.strings()[after] : before;
}

uint64_t spell(NameKind kind, View<char> name, const SpellingRules& spelling) {
  uint64_t key = 1;
  bool is_quoted = false;
  for (const char* next = name.begin(); next != name.end();) {
    const auto size = static_cast<uint32_t>(is_quoted ? 0 : dotted_name_size(next));
    if (*next == '"') is_quoted = !is_quoted;
    key = mix(key,
              size != 0 ? spell_word(kind, {next, size}, next != name.begin(), spelling) : static_cast<uint8_t>(*next));
    next += std::max(size, 1U);
  }
  return key;
}

}  // namespace ruse::vm
