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
  // pictures.
  letter = [a-zA-Z_\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u061B\u061D-\u167F\u1681-\u1FFF]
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

    "true"              { return {Sym::TRUE_WORD, cursor}; }
    "false"             { return {Sym::FALSE_WORD, cursor}; }
    "none"              { return {Sym::NONE, cursor}; }
    "self"              { return {Sym::SELF, cursor}; }
    "if"                { return {Sym::IF, cursor}; }
    "else"              { return {Sym::ELSE, cursor}; }
    "not"               { return {Sym::NOT, cursor}; }
    "try"               { return {Sym::TRY, cursor}; }
    "until"             { return {Sym::UNTIL, cursor}; }
    "spawn"             { return {Sym::SPAWN, cursor}; }
    "and"               { return {Sym::AND, cursor}; }
    "or"                { return {Sym::OR, cursor}; }
    "in"                { return {Sym::IN_WORD, cursor}; }
    "is"                { return {Sym::IS, cursor}; }
    "mod"               { return {Sym::MOD, cursor}; }
    "let"               { return {Sym::LET, cursor}; }
    "var"               { return {Sym::VAR, cursor}; }
    "const"             { return {Sym::CONST_WORD, cursor}; }
    "fn"                { return {Sym::FN, cursor}; }
    "do"                { return {Sym::DO, cursor}; }
    "for"               { return {Sym::FOR, cursor}; }
    "while"             { return {Sym::WHILE, cursor}; }
    "return"            { return {Sym::RETURN, cursor}; }
    "break"             { return {Sym::BREAK, cursor}; }
    "continue"          { return {Sym::CONTINUE, cursor}; }

    "import"            { return {Sym::IMPORT, cursor}; }
    "enum"              { return {Sym::ENUM, cursor}; }
    "struct"            { return {Sym::STRUCT, cursor}; }
    "blackboard"        { return {Sym::BLACKBOARD, cursor}; }
    "shared"            { return {Sym::SHARED, cursor}; }
    "sense"             { return {Sym::SENSE, cursor}; }
    "event"             { return {Sym::EVENT, cursor}; }
    "extern"            { return {Sym::EXTERN, cursor}; }
    "action"            { return {Sym::ACTION, cursor}; }
    "goal"              { return {Sym::GOAL, cursor}; }
    "machine"           { return {Sym::MACHINE, cursor}; }
    "controller"        { return {Sym::CONTROLLER, cursor}; }
    "agent"             { return {Sym::AGENT, cursor}; }
    "test"              { return {Sym::TEST, cursor}; }
    "subtree"           { return {Sym::SUBTREE, cursor}; }
    "enter"             { return {Sym::ENTER, cursor}; }
    "activate"          { return {Sym::ACTIVATE, cursor}; }
    "update"            { return {Sym::UPDATE, cursor}; }
    "exit"              { return {Sym::EXIT, cursor}; }
    "on"                { return {Sym::ON, cursor}; }
    "interrupt"         { return {Sym::INTERRUPT, cursor}; }
    "state"             { return {Sym::STATE, cursor}; }
    "layer"             { return {Sym::LAYER, cursor}; }
    "override"          { return {Sym::OVERRIDE, cursor}; }
    "when"              { return {Sym::WHEN, cursor}; }
    "after"             { return {Sym::AFTER, cursor}; }
    "idle"              { return {Sym::IDLE, cursor}; }
    "loop"              { return {Sym::LOOP, cursor}; }
    "match"             { return {Sym::MATCH, cursor}; }
    "push"              { return {Sym::PUSH, cursor}; }
    "wait"              { return {Sym::WAIT, cursor}; }
    "every"             { return {Sym::EVERY, cursor}; }
    "require"           { return {Sym::REQUIRE, cursor}; }
    "defer"             { return {Sym::DEFER, cursor}; }
    "together"          { return {Sym::TOGETHER, cursor}; }
    "race"              { return {Sym::RACE, cursor}; }
    "commit"            { return {Sym::COMMIT, cursor}; }
    "extend"            { return {Sym::EXTEND, cursor}; }
    "choose"            { return {Sym::CHOOSE, cursor}; }
    "weight"            { return {Sym::WEIGHT, cursor}; }
    "limit"             { return {Sym::LIMIT, cursor}; }
    "otherwise"         { return {Sym::OTHERWISE, cursor}; }
    "raise"             { return {Sym::RAISE, cursor}; }
    "send"              { return {Sym::SEND, cursor}; }
    "plan"              { return {Sym::PLAN, cursor}; }
    "destroy"           { return {Sym::DESTROY, cursor}; }
    "assign"            { return {Sym::ASSIGN, cursor}; }
    "expect"            { return {Sym::EXPECT, cursor}; }
    "advance"           { return {Sym::ADVANCE, cursor}; }
    "yield"             { return {Sym::YIELD, cursor}; }
    "succeed"           { return {Sym::SUCCEED, cursor}; }
    "fail"              { return {Sym::FAIL, cursor}; }
    "consume"           { return {Sym::CONSUME, cursor}; }
    "replan"            { return {Sym::REPLAN, cursor}; }
    "stop"              { return {Sym::STOP, cursor}; }
    "run"               { return {Sym::RUN, cursor}; }
    "then"              { return {Sym::THEN, cursor}; }
    "ref"               { return {Sym::REF, cursor}; }
    "within"            { return {Sym::WITHIN, cursor}; }
    "cooldown"          { return {Sym::COOLDOWN, cursor}; }
    "resume"            { return {Sym::RESUME, cursor}; }
    "parent"            { return {Sym::PARENT, cursor}; }
    "best"              { return {Sym::BEST, cursor}; }
    "preemptible"       { return {Sym::PREEMPTIBLE, cursor}; }
    "team"              { return {Sym::TEAM, cursor}; }
    "rate"              { return {Sym::RATE, cursor}; }
    letter word_part*   { return {Sym::WORD, cursor}; }

    digits | "0x" [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*  { return {Sym::INTEGER, cursor}; }
    decimal ([eE] [+-]? [0-9]+ | "%")?              { return {Sym::FLOATING, cursor}; }
    decimal ("ms" | "s" | "min")                    { return {Sym::TIME, cursor}; }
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
