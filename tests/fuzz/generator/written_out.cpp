#include "tests/fuzz/generator/written_out.h"

#include <algorithm>
#include <map>

#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/replacements.h"
#include "tests/fuzz/generator/text.h"

namespace ruse::fuzz {
namespace {

using Pieces = std::vector<Piece>;

constexpr std::string_view copy_mark = "_for_";

struct Inexpressible {};

Piece with_body(const std::string& head, const std::string& body) {
  return split_pieces(head + "{\n" + body + "\n}").front();
}

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

// What two members must have in common for the variant's to change the base's; empty if it only ever adds.
std::string identity_of(const Piece& member) {
  std::string first = member.word(0);
  if (is_one_of(first, {"var", "state"})) return first + " " + member.word(1);
  if (is_one_of(first, {"enter", "exit", "activate", "idle", "layer"})) return first;
  return member.head.starts_with(first + " = ") ? first : "";
}

std::string merge_members(const std::string& base, const std::string& own);

Piece merge_member(const Piece& base, const Piece& own) {
  const std::string kind = own.word(0);
  // Either of these ends only the base's own `enter`.
  if (kind == "enter" && (words_in(base.body).contains("return") || words_in(base.body).contains("require")))
    throw Inexpressible{};
  if (kind == "enter") return with_body(own.head, "if true {" + base.body + "}\nif true {" + own.body + "}");
  if (kind == "exit") return with_body(own.head, "if true {" + own.body + "}\nif true {" + base.body + "}");
  if (kind == "layer")
    return with_body(own.word(1) == "resume" ? own.head : base.head, merge_members(base.body, own.body));
  if (kind == "state" && own.word(2) == "base") return with_body(base.head, merge_members(base.body, own.body));
  return own;
}

std::string merge_members(const std::string& base, const std::string& own) {
  Pieces members = split_pieces(base);
  Pieces first;
  for (const Piece& member : split_pieces(own)) {
    const std::string identity = identity_of(member);
    const auto namesake = identity.empty() ? members.end() : std::ranges::find(members, identity, identity_of);
    if (namesake != members.end()) {
      *namesake = merge_member(*namesake, member);
    } else {
      const bool goes_first = is_one_of(member.word(0), {"on", "interrupt", "override", "when", "after", "subtree"});
      (goes_first ? first : members).push_back(member);
    }
  }
  members.insert(members.begin(), first.begin(), first.end());
  std::string text;
  for (const Piece& member : members) text += member.text + "\n";
  return text;
}

Piece merge_declaration(const Piece& base, const Piece& own) {
  std::string head = own.word(0) + " " + own.word(1);
  const size_t open = base.head.find('(');
  if (open != std::string::npos) head += base.head.substr(open, base.head.find(')') + 1 - open);
  for (const char* setting : {"within", "cooldown", "every"}) {
    const Piece& giver = std::ranges::count(own.words, setting) != 0 ? own : base;
    const auto given = std::ranges::find(giver.words, setting);
    if (given != giver.words.end()) head += " " + *given + " " + *std::next(given);
  }
  return with_body(head + " ", merge_members(base.body, own.body));
}

// Returns whether there were any. A base comes before its variants.
bool write_out_variants(Pieces& declarations) {
  bool has_variants = false;
  for (Piece& declaration : declarations) {
    if (!is_one_of(declaration.word(0), {"agent", "goal", "machine", "controller"}) ||
        !declaration.head.starts_with(declaration.word(0) + " " + declaration.word(1) + ":")) {
      continue;
    }
    const auto base =
        std::ranges::find(declarations, declaration.word(2), [](const Piece& each) { return each.word(1); });
    if (base >= std::ranges::find(declarations, declaration.head, &Piece::head)) throw Inexpressible{};
    declaration = merge_declaration(*base, declaration);
    has_variants = true;
  }
  return has_variants;
}

// The agent without its `replace` lines, and its copies of all that it reaches.
std::string write_out_agent(const Piece& agent, const Pieces& declarations) {
  Replacements replacements;
  std::string members;
  for (const Piece& member : split_pieces(agent.body)) {
    if (member.word(0) == "replace") replacements.push_back({member.word(1), member.word(3)});
    if (member.word(0) != "replace") members += member.text + "\n";
  }

  std::map<std::string, const Piece*> originals;
  for (const Piece& each : declarations) {
    if (is_one_of(each.word(0), {"action", "goal", "machine", "controller", "subtree", "options", "fn"}))
      originals[each.word(1)] = &each;
  }
  const std::string suffix = std::string(copy_mark) + agent.word(1);
  std::vector<std::string> reached;
  const auto rewrite = [&](std::string_view text, const std::string& author) {
    return map_words(text, [&](const std::string& word) {
      std::string meant = meaning_of(word, author, replacements);
      if (!originals.contains(meant)) return meant;
      if (std::ranges::count(reached, meant) == 0) reached.push_back(meant);
      return meant + suffix;
    });
  };
  std::string text = agent.head + "{\n" + rewrite(members, "") + "}\n";
  for (size_t next = 0; next < reached.size(); ++next) {
    const Piece& original = *originals.at(reached[next]);
    const std::string name = original.word(1);
    const size_t past_name = original.word(0).size() + 1 + name.size();
    text.append(original.text, 0, past_name).append(suffix).append(rewrite(original.text.substr(past_name), name));
    text += '\n';
  }
  return text;
}

}  // namespace

std::optional<std::string> write_out(const std::string& source) try {
  if (source.find(file_mark) != std::string::npos) return std::nullopt;
  Pieces declarations = split_pieces(source);
  const bool has_variants = write_out_variants(declarations);
  const auto agents = std::ranges::count(declarations, "agent", [](const Piece& each) { return each.word(0); });
  if (!has_variants && agents < 2 && !words_in(source).contains("replace")) return std::nullopt;
  std::string text;
  for (const Piece& declaration : declarations) {
    if (declaration.word(0) == "test") continue;
    text += declaration.word(0) == "agent" ? write_out_agent(declaration, declarations) : declaration.text + "\n";
  }
  return text;
} catch (const Inexpressible&) {
  return std::nullopt;
}

std::string with_original_names(const std::string& trace) {
  return map_words(trace, [](const std::string& word) { return word.substr(0, word.find(copy_mark)); });
}

}  // namespace ruse::fuzz
