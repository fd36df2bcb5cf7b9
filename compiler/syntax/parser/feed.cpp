#include "compiler/syntax/parser/feed.h"

#include <array>
#include <utility>

namespace ruse::syntax {
namespace {

bool is_foreign_block_word(std::string_view word) {
  return word == "end" || word == "else" || word == "elif" || word == "elseif" || word == "until";
}

// Whether the mistake is a second item after the first one's `}`, with no separator between them.
bool is_crowded(const Mistake& mistake) { return mistake.at(-1).sym == Sym::CLOSE_BRACE; }

Remains read_remains(const Mistake& mistake) {
  const Lexeme* keyword = mistake.first;
  if (keyword->sym == Sym::EXTERN || (keyword->sym == Sym::TEST && keyword[1].sym == Sym::FN)) ++keyword;
  Remains remains{.keyword = mistake.text(*keyword), .begin = mistake.first->begin};
  remains.hides_item = is_crowded(mistake) && is_word(mistake.found->sym);
  if (can_be_name(keyword[1].sym)) remains.name = {mistake.text(keyword[1]), mistake.span(keyword[1])};
  return remains;
}

// The symbol that has the block parsed, unless what it holds is in doubt.
std::optional<Symbol> salvage_symbol(const Mistake& mistake, const Lexeme& brace) {
  if (&brace == mistake.first) return {};
  const Symbol before = (&brace)[-1].sym;
  if (is_assignment(before) || before == Sym::RETURN || before == Sym::COMMA || opens_group(before)) return {};
  const Symbol first = mistake.first->sym;
  const bool is_known = is_in_groups(first, KeywordGroup::branch, KeywordGroup::modifier) ||
                        is_foreign_block_word(mistake.text(*mistake.first));
  if (!is_known) return {};
  const Place place = place_opened_by(brace, mistake.first);
  if (is_crowded(mistake) && place != place_opened_by(brace, mistake.found)) return {};
  if (place == Place::statements) return Sym::SALVAGED_STATEMENTS;
  if (place == Place::clauses) return Sym::SALVAGED_CLAUSES;
  return {};
}

// Whether the line that starts here belongs to the broken item above it, as a block in Lua or Python would.
bool belongs_to_item(const Mistake& mistake, const Lexeme& line) {
  if (ends_item(line.sym) || line.indent < mistake.first->indent) return false;
  if (line.indent > mistake.first->indent) return true;
  return line.sym == Sym::STRAY_BRACE || closes_group(line.sym) || is_foreign_block_word(mistake.text(line));
}

}  // namespace

int Feed::next_after_pause(Span& span) {
  if (detours_.empty()) {
    span = reporter_.span(text_.size(), text_.size());
    return Sym::END_OF_FILE;
  }
  const Detour detour = detours_.back();
  detours_.pop_back();
  next_ = detour.to;
  pause_ = detours_.empty() ? &lexemes_.back() : detours_.back().from;
  span = detour.span;
  return detour.sym;
}

void Feed::recover(const Expected& expected) {
  // If the parser refuses the very lexeme at which it was to go on, that is dropped, so that recovery always advances.
  const Lexeme* refused = next_ - 1;
  if (std::exchange(latest_refused_, refused) == refused) return drop(*refused);
  const Mistake mistake(lexemes_, text_, reporter_.span(0, 0).file, next_[-1], expected);
  report(mistake);
  remains_ = read_remains(mistake);
  if (reporter_.hopeless()) {
    detours_.clear();
    pause_ = next_;
  } else {
    plan_detours(mistake);
  }
}

void Feed::drop(const Lexeme& lexeme) {
  remains_ = {.begin = lexeme.begin};
  const Span at_end = reporter_.span(lexeme.end, lexeme.end);
  if (next_ == &lexemes_.back()) {
    detours_.clear();
  } else {
    detours_.push_back({next_, Sym::NEWLINE, at_end, next_});
    detours_.push_back({next_, Sym::RECOVERED, at_end, next_});
  }
  pause_ = next_;
}

void Feed::report(const Mistake& mistake) {
  if (after_foreign_block_ &&
      (is_foreign_block_word(mistake.text(*mistake.first)) || is_foreign_block_word(mistake.text(*mistake.found)))) {
    return;
  }
  const Symbol found = mistake.found->sym;
  const std::string_view first = mistake.text(*mistake.first);
  if (found == Sym::THEN || found == Sym::DO || first == "function") after_foreign_block_ = true;
  reporter_.add(explain(mistake));
  if (mistake.stops_short()) reporter_.blame_end_of_input();
}

// Also collects the item's blocks from the mistake on.
const Lexeme* Feed::end_of_item(const Mistake& mistake, std::vector<const Lexeme*>& blocks) const {
  if (mistake.ran_into_next_item()) return mistake.found;
  const Lexeme* at = mistake.first;
  for (;; ++at) {
    if (at >= mistake.found) {
      if (at->sym == Sym::NEWLINE && belongs_to_item(mistake, at[1])) continue;
      if (ends_item(at->sym)) return at;
      if (at->sym == Sym::OPEN_BRACE) blocks.push_back(at);
    }
    if (opens_group(at->sym) || at->sym == Sym::OPEN_BRACE) at += at->reach;
  }
}

void Feed::plan_detours(const Mistake& mistake) {
  std::vector<const Lexeme*> blocks;
  const Lexeme* end = end_of_item(mistake, blocks);
  const uint32_t end_offset = end == mistake.first ? end->begin : end[-1].end;
  const Span at_end = reporter_.span(end_offset, end_offset);

  std::vector<Detour> planned{{next_, Sym::RECOVERED, at_end, nullptr}};
  const Lexeme* from = end;
  for (const Lexeme* brace : blocks) {
    const auto sym = salvage_symbol(mistake, *brace);
    if (!sym) continue;
    if (planned.size() == 1) planned[0].to = from = brace;
    planned.push_back({from, *sym, mistake.span(*brace), brace + 1});
    from = brace + brace->reach + 1;
  }
  if (planned.size() == 1) planned[0].to = end;
  planned.push_back({from, Sym::NEWLINE, at_end, end});
  detours_.insert(detours_.end(), planned.rbegin(), planned.rend());
  pause_ = next_;
}

void Parser::report_syntax_error(const context& situation) const {
  std::array<symbol_kind_type, YYNTOKENS> kinds{};
  const int count = situation.expected_tokens(kinds.data(), kinds.size());
  Expected expected;
  for (int i = 0; i < count; ++i) expected.set(kinds[i]);
  feed.recover(expected);
}

// Bison calls this only for an exception that an action throws, and none does.
void Parser::error(const Span& /*span*/, const std::string& /*message*/) {}

}  // namespace ruse::syntax
