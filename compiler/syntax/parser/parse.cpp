#include "compiler/syntax/parse.h"

#include "compiler/syntax/lexer/lexer.h"
#include "compiler/syntax/parser/builder.h"
#include "compiler/syntax/parser/feed.h"

namespace ruse::syntax {
namespace {

enum class Input : uint8_t { file, prompt };

TokenKind kind_of(Symbol sym) {
  if (is_word(sym) || sym == Sym::MATCH_VALUE) return TokenKind::word;
  if (is_number(sym) || sym == Sym::BAD_NUMBER) return TokenKind::number;
  const bool is_broken_string = sym == Sym::FOREIGN_STRING || sym == Sym::UNCLOSED_STRING || sym == Sym::UNCLOSED_HOLE;
  return is_between(sym, Sym::STRING, Sym::STRING_TAIL) || is_broken_string ? TokenKind::string : TokenKind::sign;
}

bool is_spaced(Symbol left, Symbol right) {
  if (left == Sym::RANGE) return right == Sym::DOT;
  if (opens_group(left) || left == Sym::DOT || left == Sym::TOUCHING_DOT) return false;
  if (left == Sym::OPEN_BRACE && right == Sym::CLOSE_BRACE) return false;
  return !is_touching(right) && !closes_group(right) && right != Sym::RANGE &&
         !is_between(right, Sym::COLON, Sym::SEMICOLON);
}

std::vector<Token> list_tokens(const Lexemes& lexemes, Spacing spacing) {
  std::vector<uint32_t>& glued = spacing.glued;
  std::ranges::sort(glued);
  auto next_glued = glued.begin();
  std::vector<Token> tokens;
  tokens.reserve(lexemes.size());
  Symbol previous = Sym::NEWLINE;
  bool after_newline = true;
  int open_strings = 0;
  int open_subjects = 0;  // of a `match`; no block can stand in one
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.sym == Sym::NEWLINE) after_newline = !std::ranges::binary_search(spacing.idle_newlines, lexeme.begin);
    if (lexeme.sym == Sym::NEWLINE || lexeme.is_made_up()) continue;
    bool spaced = is_spaced(previous, lexeme.sym);
    for (; next_glued != glued.end() && *next_glued <= lexeme.begin; ++next_glued) {
      spaced = previous == Sym::MINUS && lexeme.sym == Sym::MINUS;
    }
    if (open_strings == 0) tokens.push_back({kind_of(lexeme.sym), spaced, after_newline, lexeme.begin});
    tokens.back().end = lexeme.end;
    if (lexeme.sym == Sym::MATCH_VALUE) ++open_subjects;
    if (lexeme.sym == Sym::OPEN_BRACE && open_subjects > 0) {
      --open_subjects;
      tokens.back().opens_arms = open_strings == 0;
    }
    open_strings += lexeme.sym == Sym::STRING_HEAD ? 1 : lexeme.sym == Sym::STRING_TAIL ? -1 : 0;
    previous = lexeme.sym;
    after_newline = false;
  }
  return tokens;
}

void parse_into(Tree& tree, Input input, Reporter& reporter) {
  Lexemes lexemes = tokenize(tree.text, tree.comments, reporter);
  if (const Lexeme* bracket = pair_brackets(lexemes)) {
    reporter.add(too_deep(reporter.span(bracket->begin, bracket->end)));
    tree.lost_declarations = true;
    return;
  }
  mark_value_matches(lexemes);
  filter_newlines(lexemes);
  if (input == Input::prompt) mark_prompt_items(lexemes);
  balance_braces(lexemes, tree.text, input == Input::prompt ? Indentation::ignored : Indentation::trusted, reporter);
  pair_brackets(lexemes);

  Builder builder(tree, reporter);
  Feed feed(lexemes, tree.text, reporter);
  if (Parser(feed, builder).parse() != 0) builder.lose_declaration();
  builder.finish();
  tree.tokens = list_tokens(lexemes, builder.take_spacing());
}

std::unique_ptr<Tree> parse_file(const Sources& sources, uint32_t file, Input input, Reporter& reporter) {
  auto tree = std::make_unique<Tree>();
  tree->file = file;
  tree->text = sources.contents(file);
  parse_into(*tree, input, reporter);
  tree->has_errors = !reporter.offsets().empty();
  return tree;
}

}  // namespace

std::unique_ptr<Tree> parse(const Sources& sources, uint32_t file, Diagnostics& diagnostics) {
  Reporter reporter(diagnostics, file);
  return parse_file(sources, file, Input::file, reporter);
}

std::unique_ptr<Tree> parse_repl(const Sources& sources, uint32_t file, Diagnostics& diagnostics) {
  Reporter reporter(diagnostics, file);
  return parse_file(sources, file, Input::prompt, reporter);
}

bool is_incomplete(std::string_view input) {
  Sources sources;
  Diagnostics diagnostics;
  const uint32_t file = sources.add("", std::string(input));
  Reporter reporter(diagnostics, file);
  parse_file(sources, file, Input::prompt, reporter);
  return reporter.only_stops_short();
}

}  // namespace ruse::syntax
