// The shapes of Ruse's tokens. compiler/syntax/lexer/tokenize.cpp calls this scanner in a loop.
#include "compiler/syntax/lexer/lexeme.h"

namespace ruse::syntax {

/*!re2c
  re2c:api:style = free-form;
  re2c:define:YYCTYPE = "unsigned char";
  re2c:define:YYCURSOR = cursor;
  re2c:define:YYMARKER = marker;
  re2c:define:YYLIMIT = limit;
  re2c:yyfill:enable = 0;
  re2c:eof = 0;
  re2c:encoding:utf8 = 1;
  re2c:encoding-policy = fail;

  // Letters of every script, also of those that Unicode has yet to add: all but the blocks of spaces, signs and
  // pictures, and the two Greek signs that normalisation would turn into `;` and a backquote.
  letter = [a-zA-Z_\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u037D\u037F-\u061B\u061D-\u167F]
         | [\u1681-\u1FEE\u1FF0-\u1FFF]
         | [\u2C00-\u2DFF\u2E80-\u2FFF\u3005-\u3007\u3021-\uD7FF\uF900-\uFDFF\uFE70-\uFEFE]
         | [\uFF10-\uFF19\uFF21-\uFF3A\uFF3F\uFF41-\uFF5A\uFF65-\uFFDC\U00010000-\U0001EFFF\U00020000-\U0003FFFF];
  word_part = letter | [0-9\u00B7\u200C\u200D];
  space = [ \t\v\f\u00A0\u1680\u2000-\u200B\u200E\u200F\u202F\u205F\u2060\u3000\uFEFF];
  line_end = [\r\n];
  in_line = [^\r\n];
  digits = [0-9]+ ("_" [0-9]+)*;
  decimal = digits ("." digits)?;
  curly_quote = [\u2018\u2019\u201A\u201C\u201D\u201E\u00AB\u00BB];
*/

Scanned scan_token(const unsigned char* cursor, const unsigned char* limit) {
  const unsigned char* marker = cursor;
  /*!re2c
    $                   { return {Sym::END_OF_FILE, cursor}; }
    space+              { return {Sym::SPACE, cursor}; }
    line_end            { return {Sym::NEWLINE, cursor}; }
    "//" in_line*       { return {Sym::COMMENT, cursor}; }
    "/*"                { return {Sym::BLOCK_COMMENT, cursor}; }
    ["]                 { return {Sym::STRING, cursor}; }

    !include "keywords.re";
    letter word_part*   { return {Sym::WORD, cursor}; }

    digits | "0x" [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*  { return {Sym::INTEGER, cursor}; }
    decimal ([eE] [+-]? [0-9]+ | "%")?              { return {Sym::FLOATING, cursor}; }
    decimal ("ms" | "s" | "min" | "h")              { return {Sym::TIME, cursor}; }
    decimal word_part+ | "." [0-9] word_part*       { return {Sym::BAD_NUMBER, cursor}; }

    "+"                 { return {Sym::PLUS, cursor}; }
    "-"                 { return {Sym::MINUS, cursor}; }
    "*"                 { return {Sym::STAR, cursor}; }
    "/"                 { return {Sym::SLASH, cursor}; }
    "??"                { return {Sym::COALESCE, cursor}; }
    "=="                { return {Sym::EQUAL, cursor}; }
    "!="                { return {Sym::NOT_EQUAL, cursor}; }
    "<"                 { return {Sym::LESS, cursor}; }
    "<="                { return {Sym::LESS_EQUAL, cursor}; }
    ">="                { return {Sym::GREATER_EQUAL, cursor}; }
    ">"                 { return {Sym::GREATER, cursor}; }
    ".."                { return {Sym::RANGE, cursor}; }
    "="                 { return {Sym::SET, cursor}; }
    "+="                { return {Sym::ADD_SET, cursor}; }
    "-="                { return {Sym::SUBTRACT_SET, cursor}; }
    "*="                { return {Sym::MULTIPLY_SET, cursor}; }
    "/="                { return {Sym::DIVIDE_SET, cursor}; }
    "->"                { return {Sym::ARROW, cursor}; }
    ":"                 { return {Sym::COLON, cursor}; }
    ","                 { return {Sym::COMMA, cursor}; }
    "?"                 { return {Sym::QUESTION, cursor}; }
    ";"                 { return {Sym::SEMICOLON, cursor}; }
    "("                 { return {Sym::OPEN_PAREN, cursor}; }
    ")"                 { return {Sym::CLOSE_PAREN, cursor}; }
    "["                 { return {Sym::OPEN_BRACKET, cursor}; }
    "]"                 { return {Sym::CLOSE_BRACKET, cursor}; }
    "{"                 { return {Sym::OPEN_BRACE, cursor}; }
    "}"                 { return {Sym::CLOSE_BRACE, cursor}; }
    "."                 { return {Sym::DOT, cursor}; }

    // What other languages have, so that each can be explained as a whole.
    "&&" | "||" | "~=" | "<>" | "===" | "!==" | "++" | "**" | "%=" | "=>" | ":=" | "::" | "?" "?=" | "..=" | "..."
                                            { return {Sym::FOREIGN, cursor}; }
    "--" | "#"                              { return {Sym::FOREIGN_COMMENT, cursor}; }
    ['] (in_line \ ['])* [']                { return {Sym::FOREIGN_STRING, cursor}; }
    [\u201C\u201D\u201E\u00AB] (in_line \ [\u201C\u201D\u201E\u00AB\u00BB"])* [\u201C\u201D\u00BB"]
                                            { return {Sym::FOREIGN_STRING, cursor}; }
    [\u2018\u2019\u201A] (in_line \ [\u2018\u2019\u201A'])* [\u2018\u2019']
                                            { return {Sym::FOREIGN_STRING, cursor}; }
    curly_quote | [']                       { return {Sym::UNCLOSED_STRING, cursor}; }
    [^]                                     { return {Sym::FOREIGN, cursor}; }
    *                                       { return {Sym::FOREIGN, cursor}; }
  */
}

}  // namespace ruse::syntax
