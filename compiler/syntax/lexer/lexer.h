// The passes that turn text into the parser's input, in the order in which they run.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/syntax/lexer/lexeme.h"
#include "compiler/syntax/reporter.h"
#include "compiler/syntax/token.h"

namespace ruse::syntax {

// Splits text, which a NUL follows. A keyword becomes a plain word where only a name can stand.
Lexemes tokenize(std::string_view text, std::vector<Token>& comments, Reporter& reporter);

// Sets each bracket's `reach`, which the later passes spoil. Returns the first that is nested too deeply, if one is.
const Lexeme* pair_brackets(Lexemes& lexemes);

// Makes a MATCH_VALUE of each `match` that starts an expression, whose `reach` leads to its `{`. The brackets must be
// paired.
void mark_value_matches(Lexemes& lexemes);

// Keeps only the newlines that separate items. The brackets must be paired.
void filter_newlines(Lexemes& lexemes);

// Tells the grammar which items of REPL input are statements, and which are expressions.
void mark_prompt_items(Lexemes& lexemes);

enum class Indentation : uint8_t { trusted, ignored };

// Adds each `}` that is missing and marks each that is too many, guided by indentation. Then it ends the input.
void balance_braces(Lexemes& lexemes, std::string_view text, Indentation indentation, Reporter& reporter);

}  // namespace ruse::syntax
