// The grammar of Ruse. Its input has been through compiler/syntax/lexer, which keeps only the newlines that count,
// tells a touching `(`, `[` or `.` from a spaced one, and balances braces.
%require "3.8"
%language "c++"
%expect 0
%locations
%define api.namespace {ruse::syntax}
%define api.parser.class {Parser}
%define api.location.type {Span}
%define api.token.raw
%define api.value.type {Value}
%define parse.error custom
%define parse.lac full

%param {Feed& feed}
%parse-param {Builder& b}

%code requires {
#include "compiler/syntax/parser/builder.h"
#include "compiler/syntax/parser/value.h"

namespace ruse::syntax {
class Feed;
}
}

%code {
#include "compiler/syntax/parser/feed.h"

#define YYLLOC_DEFAULT(whole, parts, count)                                  \
  (whole) = (count) ? join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count))       \
                    : Span{YYRHSLOC(parts, 0).file, YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end}

namespace ruse::syntax {
static int yylex(Parser::value_type*, Span* span, Feed& feed) { return feed.next(*span); }
}
}

// lexeme.h tells the groups of tokens apart by their first and last members.
%token END_OF_FILE 0 "end of file"
%token WORD "name"

// Keywords.cmake fills this gap, and the one in the rule `keyword`, from keywords.txt.
%token @KEYWORD_TOKENS@

%token INTEGER "number" FLOATING "fraction" TIME "time" STRING "string"
// A string that could have holes but has none, and the pieces of one that has: "head{ }middle{ }tail"
%token PRINTED_STRING STRING_HEAD STRING_MIDDLE STRING_TAIL

%token PLUS "+" MINUS "-" STAR "*" SLASH "/" COALESCE "??" EQUAL "==" NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<="
       GREATER_EQUAL ">=" GREATER ">" RANGE ".."
%token SET "=" ADD_SET "+=" SUBTRACT_SET "-=" MULTIPLY_SET "*=" DIVIDE_SET "/="
%token ARROW "->" COLON ":" COMMA "," QUESTION "?" SEMICOLON ";" NEWLINE "end of line"
%token OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_BRACE "{" CLOSE_BRACE "}" DOT "."
%token TOUCHING_PAREN TOUCHING_BRACKET TOUCHING_DOT

// Made up by the parser's helpers; see feed.h and lexer/prompt.cpp.
%token RECOVERED SALVAGED_STATEMENTS SALVAGED_CLAUSES PROMPT_STATEMENT PROMPT_EXPRESSION
// A `match` that gives a value; see lexer/matches.cpp.
%token MATCH_VALUE
// No rule takes these: each is an error with a message of its own.
%token FOREIGN FOREIGN_STRING BAD_NUMBER UNCLOSED_STRING UNCLOSED_HOLE STRAY_BRACE
// The parser is never given these.
%token SPACE COMMENT BLOCK_COMMENT FOREIGN_COMMENT

%precedence "else"
%left "or"
%left "and"
%precedence "not"
%nonassoc "==" "!=" "<" "<=" ">" ">=" "in" "is"
%right "??"
%left "+" "-"
%left "*" "/" "mod"
%precedence NEGATION "parent"

// Bison writes `value.TAG` for a symbol's value, so each tag here is a call of Value::as.
%type <as<Decl*>()> declaration
%type <as<Wreck*>()> recovered
%type <as<BehaviourDecl*>()> behaviour_head action_head subtree_head behaviour_name
%type <as<const Clause*>()> clause
%type <as<const Stmt*>()> statement
%type <as<const VariableStmt*>()> variable
%type <as<const ChooseStmt*>()> choose
%type <as<const Block*>()> block optional_block arm_body
%type <as<const Step*>()> step
%type <as<const Expr*>()> value expr postfix primary place call spawn attempt variable_value initial_value size duration
%type <as<const Type*>()> type required_type parameter_type result annotation
%type <as<Name>()> name common_name
%type <as<Path>()> path event_path base
%type <as<Invocation>()> invocation
%type <as<Condition>()> condition if_condition guard
%type <as<Trigger>()> event_trigger event_head events when_trigger
%type <as<Manner>()> manner hold
%type <as<Target>()> target
%type <as<Field>()> field plain_field parameter
%type <as<EnumMember>()> enum_member
%type <as<MatchArm>()> arm
%type <as<ValueArm>()> value_arm
%type <as<MapEntry>()> entry
%type <as<IfArm>()> if_arm
%type <as<Argument>()> argument
%type <as<Limit>()> limit
%type <as<EventPattern>()> event_pattern
%type <as<AssignOp>()> assign_op
%type <as<Word>()> word
%type <as<BehaviourKind>()> behaviour_kind
%type <as<bool>()> resume
%type <as<List<const Clause*>>()> clause_block clauses clause_lines
%type <as<List<const Stmt*>>()> statements statement_lines
%type <as<List<const Expr*>>()> values patterns
%type <as<List<const Type*>>()> parameter_types types
%type <as<List<Field>>()> field_block fields field_lines parameters optional_parameters parameter_list
%type <as<List<EnumMember>>()> enum_members enum_lines
%type <as<List<MatchArm>>()> arms arm_lines
%type <as<List<ValueArm>>()> value_arms value_arm_lines
%type <as<List<MapEntry>>()> entries
%type <as<List<IfArm>>()> if_arms
%type <as<List<Argument>>()> arguments argument_list
%type <as<List<Limit>>()> limits
%type <as<List<Name>>()> names dotted_names dotted_event
%type <as<List<EventPattern>>()> event_patterns
%type <as<List<Invocation>>()> run_choices
%type <as<List<TypeArgument>>()> type_arguments
%type <as<List<FormatPart>>()> format_parts

%%

file
  : %empty
  | file separator
  | file top_item separator
  ;

top_item
  : declaration                 { b.declare($1); }
  | "private" declaration       { $2->span = @$; $2->doc = b.doc(@1); $2->is_private = true; b.declare($2); }
  | PROMPT_STATEMENT statement  { b.prompt($2); }
  | PROMPT_EXPRESSION value     { b.prompt(b.node<ExprStmt>(@2, $2)); }
  | recovered                   { b.salvage_declaration(@1, *$1); }
  ;

// After an error the feed drops the rest of the item, but for the blocks that are still worth checking.
recovered
  : error RECOVERED                               { yyerrok; $$ = b.wreck(feed.remains()); }
  | recovered SALVAGED_STATEMENTS statements "}"
      { $$ = $1; $$->blocks = b.append($$->blocks, b.block(join(@2, @4), $3)); }
  | recovered SALVAGED_CLAUSES clauses "}"        { $$ = $1; $$->clauses = $3; }
  ;

separator: NEWLINE | ";" ;
item_separator: separator | "," ;
optional_comma: %empty | "," ;
optional_newline: %empty | NEWLINE { b.continue_line(@1.begin); } ;
open_paren: "(" | TOUCHING_PAREN ;

// ---- Declarations

declaration
  : "import" path                           { $$ = b.import(@$, $2); }
  | "import" STRING                         { $$ = b.spreadsheet(@$, @2); }
  | "const" name annotation "=" value       { $$ = b.declaration<ConstDecl>(@$, $2, $3, $5); }
  | "enum" name "{" enum_members "}"        { $$ = b.declaration<EnumDecl>(@$, $2, $4); }
  | "struct" name field_block               { $$ = b.declaration<StructDecl>(@$, $2, $3); }
  | "blackboard" field_block                { $$ = b.declaration<KeysDecl>(@$, {}, KeyScope::blackboard, $2); }
  | "shared" field_block                    { $$ = b.declaration<KeysDecl>(@$, {}, KeyScope::shared, $2); }
  | "sense" field_block                     { $$ = b.declaration<KeysDecl>(@$, {}, KeyScope::sense, $2); }
  | "sense" field                           { $$ = b.sense(@$, KeyScope::sense, $2); }
  | "world" "sense" field_block             { $$ = b.declaration<KeysDecl>(@$, {}, KeyScope::world, $3); }
  | "world" "sense" field                   { $$ = b.sense(@$, KeyScope::world, $3); }
  | "event" name optional_parameters        { $$ = b.event(@$, $2, $3); }
  | "fn" name parameters result block       { $$ = b.declaration<FunctionDecl>(@$, $2, false, false, $3, $4, $5); }
  | "test" "fn" name parameters result block
                                            { $$ = b.declaration<FunctionDecl>(@$, $3, false, true, $4, $5, $6); }
  | "extern" "fn" name parameters result optional_block
                                            { $$ = b.declaration<FunctionDecl>(@$, $3, true, false, $4, $5, $6); }
  | action_head block                       { $$ = b.with_body(@$, $1, $2); }
  | "extern" action_head optional_block     { $$ = b.extern_action(@$, $2, $3); }
  | subtree_head block                      { $$ = b.with_body(@$, $1, $2); }
  | behaviour_head clause_block             { $$ = b.with_clauses(@$, $1, $2); }
  | "agent" name base "{" agent_items "}"   { $$ = b.agent(@$, $2, $3); }
  | "test" STRING block                     { $$ = b.test(@$, @2, {}, nullptr, $3); }
  | "test" STRING "rate" expr block         { $$ = b.test(@$, @2, {}, $4, $5); }
  | "test" STRING "in" STRING block         { $$ = b.test(@$, @2, @4, nullptr, $5); }
  | "test" STRING "in" STRING "rate" expr block
                                            { $$ = b.test(@$, @2, @4, $6, $7); }
  | "renamed" path "to" path                { $$ = b.declaration<RenamedDecl>(@$, {}, $2, $4); }
  ;

base
  : %empty    { $$ = {}; }
  | ":" path  { $$ = $2; }
  ;

behaviour_name
  : name optional_parameters  { $$ = b.behaviour($1, $2); }
  ;

action_head
  : "action" behaviour_name      { $$ = $2; }
  | action_head "->" type        { $$ = $1; b.set_result(*$$, @2, $3); }
  | action_head "within" expr    { $$ = $1; b.set_once($$->within, @2, $3); }
  | action_head "cooldown" expr  { $$ = $1; b.set_once($$->cooldown, @2, $3); }
  ;

subtree_head
  : "subtree" behaviour_name  { $$ = $2; $$->behaviour = BehaviourKind::subtree; }
  | "options" behaviour_name  { $$ = $2; $$->behaviour = BehaviourKind::options; }
  ;

behaviour_head
  : behaviour_kind behaviour_name base
                                    { $$ = $2; $$->behaviour = $1; $$->base = $3; }
  | behaviour_head "within" expr    { $$ = $1; b.set_once($$->within, @2, $3); }
  | behaviour_head "cooldown" expr  { $$ = $1; b.set_once($$->cooldown, @2, $3); }
  | behaviour_head "every" expr     { $$ = $1; b.set_period(*$$, @2, $3); }
  ;

behaviour_kind
  : "goal"        { $$ = BehaviourKind::goal; }
  | "machine"     { $$ = BehaviourKind::machine; }
  | "controller"  { $$ = BehaviourKind::controller; }
  ;

enum_members
  : enum_lines              { $$ = $1; }
  | enum_lines enum_member  { $$ = b.append($1, $2); }
  | enum_lines recovered    { $$ = $1; }
  ;

enum_lines
  : %empty                       { $$ = {}; }
  | enum_members item_separator  { $$ = $1; }
  ;

enum_member
  : WORD initial_value  { $$ = {b.name(@1), $2, b.doc(@1)}; }
  ;

field_block
  : "{" fields "}"  { $$ = $2; }
  ;

fields
  : field_lines            { $$ = $1; }
  | field_lines field      { $$ = b.append($1, $2); }
  | field_lines recovered  { $$ = $1; b.lose_declaration(); }
  ;

field_lines
  : %empty                 { $$ = {}; }
  | fields item_separator  { $$ = $1; }
  ;

field
  : plain_field            { $$ = $1; }
  | "private" plain_field  { $$ = $2; $$.span = @$; $$.doc = b.doc(@1); $$.is_private = true; }
  ;

plain_field
  : name ":" type initial_value  { $$ = {@$, $1, $3, $4, false, b.doc(@1)}; }
  | name "=" value               { $$ = {@$, $1, nullptr, $3, false, b.doc(@1)}; }
  ;

initial_value
  : %empty     { $$ = nullptr; }
  | "=" value  { $$ = $2; }
  ;

optional_parameters
  : %empty      { $$ = {}; }
  | parameters  { $$ = $1; }
  ;

parameters
  : open_paren ")"                                { $$ = {}; b.glue(@1.begin); }
  | open_paren parameter_list optional_comma ")"  { $$ = $2; b.glue(@1.begin); }
  ;

parameter_list
  : parameter                     { $$ = b.list($1); }
  | parameter_list "," parameter  { $$ = b.append($1, $3); }
  ;

parameter
  : name ":" parameter_type initial_value        { $$ = {@$, b.unreserved($1), $3, $4, false, b.doc(@1)}; }
  | "ref" name ":" parameter_type initial_value  { $$ = {@$, $2, $4, $5, true, b.doc(@1)}; }
  ;

result
  : %empty     { $$ = nullptr; }
  | "->" type  { $$ = $2; }
  ;

agent_items
  : agent_lines
  | agent_lines path "=" value     { b.add_starting_value({join(@2, @4), $2, $4}); }
  | agent_lines "run" run_choices  { b.add_run_line({join(@2, @3), $3}); }
  | agent_lines "replace" path "with" path
                                   { b.add_replacement({join(@2, @5), $3, $5}); }
  | agent_lines recovered
  ;

agent_lines
  : %empty
  | agent_items item_separator
  ;

run_choices
  : invocation                   { $$ = b.list($1); }
  | run_choices "or" invocation  { $$ = b.append($1, $3); }
  ;

// ---- Types

annotation
  : %empty    { $$ = nullptr; }
  | ":" type  { $$ = $2; }
  ;

type
  : required_type      { $$ = $1; }
  | required_type "?"  { $$ = b.nested<OptionalType>(@$, $1); }
  ;

required_type
  : path                              { $$ = b.nested<NamedType>(@$, $1); }
  | path "<" type_arguments size ">"  { $$ = b.container(@$, $1, @2, b.append($3, TypeArgument{nullptr, $4})); }
  ;

type_arguments
  : %empty                   { $$ = {}; }
  | type_arguments type ","  { $$ = b.append($1, TypeArgument{$2, nullptr}); }
  ;

// Only arithmetic, so that `>` can close the list.
size
  : INTEGER                  { $$ = b.integer(@1); }
  | path                     { $$ = b.path_value($1); }
  | "(" expr ")"             { $$ = b.parenthesised(@$, $2); }
  | "-" size %prec NEGATION  { $$ = b.negate(@$, $2); }
  | size "+" size            { $$ = b.binary(BinaryOp::add, @2, $1, $3); }
  | size "-" size            { $$ = b.binary(BinaryOp::subtract, @2, $1, $3); }
  | size "*" size            { $$ = b.binary(BinaryOp::multiply, @2, $1, $3); }
  | size "/" size            { $$ = b.binary(BinaryOp::divide, @2, $1, $3); }
  | size "mod" size          { $$ = b.binary(BinaryOp::modulo, @2, $1, $3); }
  ;

parameter_type
  : type                         { $$ = b.parameter_type($1); }
  | "fn" parameter_types result  { $$ = b.nested<FunctionType>(@$, $2, $3); }
  | "action" parameter_types     { $$ = b.nested<ActionType>(@$, $2); }
  ;

parameter_types
  : open_paren ")"                       { $$ = {}; b.glue(@1.begin); }
  | open_paren types optional_comma ")"  { $$ = $2; b.glue(@1.begin); }
  ;

types
  : type            { $$ = b.list($1); }
  | types "," type  { $$ = b.append($1, $3); }
  ;

// ---- Clauses

clause_block
  : "{" clauses "}"  { $$ = $2; }
  ;

clauses
  : clause_lines            { $$ = $1; }
  | clause_lines clause     { $$ = b.append($1, $2); }
  | clause_lines recovered  { $$ = b.salvage_clause(@2, *$2, $1); }
  ;

// The separator stands in one rule with its item, here and for statements and arms. With `clauses separator`, the list
// would be reduced directly after an item's `}`, and an error there would be recovered from outside the list.
clause_lines
  : %empty                            { $$ = {}; }
  | clause_lines separator            { $$ = $1; }
  | clause_lines clause separator     { $$ = b.append($1, $2); }
  | clause_lines recovered separator  { $$ = b.salvage_clause(@2, *$2, $1); }
  ;

clause
  : variable                               { $$ = b.node<VariableClause>(@$, $1); }
  | "enter" block                          { $$ = b.node<EnterClause>(@$, $2); }
  | "activate" block                       { $$ = b.node<ActivateClause>(@$, $2); }
  | "update" block                         { $$ = b.node<UpdateClause>(@$, nullptr, $2); }
  | "update" "every" expr block            { $$ = b.node<UpdateClause>(@$, $3, $4); }
  | "exit" block                           { $$ = b.node<ExitClause>(@$, $2); }
  | "on" event_head block                  { $$ = b.handler(@$, $2, $3); }
  | "interrupt" event_head block           { $$ = b.node<InterruptClause>(@$, $2, $3); }
  | "interrupt" when_trigger block         { $$ = b.node<InterruptClause>(@$, $2, $3); }
  | "state" name base clause_block         { $$ = b.state(@$, $2, $3, $4); }
  | "layer" resume clause_block            { $$ = b.layer(@$, $2, $3); }
  | "do" step                              { $$ = b.node<ComponentClause>(@$, $2); }
  | "subtree" invocation                   { $$ = b.node<SubtreeClause>(@$, $2); }
  | "idle" step                            { $$ = b.node<IdleClause>(@$, $2); }
  | "on" event_head "->" target optional_block
                                           { $$ = b.transition(@$, false, $2, $4, $5); }
  | when_trigger "->" target optional_block
                                           { $$ = b.transition(@$, false, $1, $3, $4); }
  | "after" expr "->" target optional_block
      { $$ = b.transition(@$, false, Trigger{TriggerKind::after, join(@1, @2), {}, {}, $2}, $4, $5); }
  | "override" "on" event_head "->" target optional_block
                                           { $$ = b.transition(@$, true, $3, $5, $6); }
  | "override" when_trigger "->" target optional_block
                                           { $$ = b.transition(@$, true, $2, $4, $5); }
  ;

resume
  : %empty    { $$ = false; }
  | "resume"  { $$ = true; }
  ;

when_trigger
  : "when" expr manner             { $$ = b.in_manner({TriggerKind::when, join(@1, @2), {}, {}, $2}, $3); }
  | "when" expr "for" expr manner  { $$ = b.in_manner({TriggerKind::when, join(@1, @4), {}, {}, $2, $4}, $5); }
  ;

// The builder says where `resume` and `held` have no meaning.
event_head
  : events manner               { $$ = b.in_manner($1, $2); }
  | events manner guard manner  { $$ = b.in_manner(b.in_manner(b.guarded($1, $3), $2), $4); }
  ;

manner
  : %empty                    { $$ = {}; }
  | "resume"                  { $$ = {.resume = @1}; }
  | hold                      { $$ = $1; }
  | "resume" hold             { $$ = $2; $$.resume = @1; }
  | "held" duration "resume"  { $$ = {@3, @1, $2}; }
  ;

hold
  : "held"           { $$ = {.held = @1}; }
  | "held" duration  { $$ = b.held_for(@1, $2); }
  ;

// Only arithmetic, so that an `if` after it starts a guard.
duration
  : postfix                { $$ = $1; }
  | duration "+" duration  { $$ = b.binary(BinaryOp::add, @2, $1, $3); }
  | duration "-" duration  { $$ = b.binary(BinaryOp::subtract, @2, $1, $3); }
  | duration "*" duration  { $$ = b.binary(BinaryOp::multiply, @2, $1, $3); }
  | duration "/" duration  { $$ = b.binary(BinaryOp::divide, @2, $1, $3); }
  ;

event_trigger
  : events        { $$ = $1; }
  | events guard  { $$ = b.guarded($1, $2); }
  ;

guard
  : "if" condition  { $$ = $2; }
  ;

events
  : event_patterns  { $$ = b.events(@$, $1); }
  ;

event_patterns
  : event_pattern                     { $$ = b.list($1); }
  | event_patterns "," event_pattern  { $$ = b.append($1, $3); }
  ;

event_pattern
  : event_path                                      { $$ = {@$, $1, {}}; }
  | event_path open_paren ")"                       { $$ = {@$, $1, {}}; b.glue(@2.begin); }
  | event_path open_paren names optional_comma ")"  { $$ = {@$, $1, $3}; b.glue(@2.begin); }
  ;

// It cannot start with `when`, which would make `interrupt when resume` ambiguous.
event_path
  : dotted_event  { $$ = {$1, @$}; }
  ;

dotted_event
  : common_name                     { $$ = b.list($1); }
  | dotted_event TOUCHING_DOT WORD  { $$ = b.append($1, b.name(@3)); }
  ;

target
  : common_name  { $$ = b.target($1); }
  | choose       { $$ = {TargetKind::choose, @$, {}, $1}; }
  ;

// ---- Statements

block
  : "{" statements "}"  { $$ = b.block(@$, $2); }
  ;

optional_block
  : %empty  { $$ = nullptr; }
  | block   { $$ = $1; }
  ;

statements
  : statement_lines            { $$ = $1; }
  | statement_lines statement  { $$ = b.append($1, $2); }
  | statement_lines recovered  { $$ = b.append($1, b.salvage_statement(@2, *$2)); }
  ;

statement_lines
  : %empty                               { $$ = {}; }
  | statement_lines separator            { $$ = $1; }
  | statement_lines statement separator  { $$ = b.append($1, $2); }
  | statement_lines recovered separator  { $$ = b.append($1, b.salvage_statement(@2, *$2)); }
  ;

statement
  : variable                              { $$ = $1; }
  | place assign_op variable_value        { $$ = b.node<AssignStmt>(@$, $2, @2, $1, $3); }
  | call                                  { $$ = b.node<ExprStmt>(@$, $1); }
  | spawn                                 { $$ = b.node<ExprStmt>(@$, $1); }
  | if_arms                               { $$ = b.node<IfStmt>(@$, $1, nullptr); }
  | if_arms "else" block                  { $$ = b.node<IfStmt>(@$, $1, $3); }
  | "while" condition block               { $$ = b.node<WhileStmt>(@$, $2, $3); }
  | "loop" block                          { $$ = b.node<LoopStmt>(@$, $2); }
  | "for" name "in" expr ".." expr block  { $$ = b.node<ForRangeStmt>(@$, $2, $4, $6, $7); }
  | "for" name "in" expr block            { $$ = b.node<ForEachStmt>(@$, $2, Name{}, $4, $5); }
  | "for" name "," name "in" expr block   { $$ = b.node<ForEachStmt>(@$, $2, $4, $6, $7); }
  | "match" expr "{" arms "}"             { $$ = b.node<MatchStmt>(@$, $2, $4); }
  | "return"                              { $$ = b.node<ReturnStmt>(@$); }
  | "return" variable_value               { $$ = b.node<ReturnStmt>(@$, $2); }
  | word                                  { $$ = b.node<WordStmt>(@$, $1); }
  | "do" step                             { $$ = b.node<DoStmt>(@$, false, $2); }
  | "try" step                            { $$ = b.node<DoStmt>(@$, true, $2); }
  | "push" step                           { $$ = b.node<PushStmt>(@$, false, $2); }
  | "push" "try" step                     { $$ = b.node<PushStmt>(@$, true, $3); }
  | "wait" expr                           { $$ = b.node<WaitStmt>(@$, $2); }
  | "wait" "until" expr                   { $$ = b.node<WaitUntilStmt>(@$, $3); }
  | "wait" "on" event_trigger             { $$ = b.node<WaitOnStmt>(@$, $3.events, $3.guard); }
  | "every" expr block                    { $$ = b.node<EveryStmt>(@$, $2, $3); }
  | "require" condition                   { $$ = b.node<RequireStmt>(@$, $2); }
  | "defer" block                         { $$ = b.node<DeferStmt>(@$, $2); }
  | "together" block                      { $$ = b.node<BranchesStmt>(@$, false, $2); }
  | "race" block                          { $$ = b.node<BranchesStmt>(@$, true, $2); }
  | "commit" block                        { $$ = b.node<CommitStmt>(@$, $2); }
  | "extend" expr                         { $$ = b.node<ExtendStmt>(@$, false, $2); }
  | "extend" "parent" expr                { $$ = b.node<ExtendStmt>(@$, true, $3); }
  | choose                                { $$ = $1; }
  | "weight" expr ":" step                { $$ = b.node<WeightStmt>(@$, WeightKind::weight, $2, $4); }
  | "limit" expr ":" step                 { $$ = b.node<WeightStmt>(@$, WeightKind::limit, $2, $4); }
  | "scale" expr ":" step                 { $$ = b.node<WeightStmt>(@$, WeightKind::scale, $2, $4); }
  | "options" invocation                  { $$ = b.node<OptionsStmt>(@$, $2); }
  | "otherwise" ":" step                  { $$ = b.node<OtherwiseStmt>(@$, $3); }
  | "raise" invocation                    { $$ = b.node<RaiseStmt>(@$, nullptr, $2); }
  | "send" expr invocation                { $$ = b.node<RaiseStmt>(@$, $2, $3); }
  | "plan" step                           { $$ = b.node<PlanStmt>(@$, $2, false); }
  | "plan" step "preemptible" limits      { $$ = b.node<PlanStmt>(@$, b.limited($2, $4), true); }
  | "subtree" invocation                  { $$ = b.node<SubtreeStmt>(@$, $2); }
  | "advance"                             { $$ = b.node<AdvanceStmt>(@$); }
  | "advance" expr                        { $$ = b.node<AdvanceStmt>(@$, $2); }
  | "destroy" expr                        { $$ = b.node<DestroyStmt>(@$, $2); }
  | "assign" expr invocation              { $$ = b.node<AssignBehaviourStmt>(@$, $2, $3); }
  | "expect" expr                         { $$ = b.node<ExpectStmt>(@$, $2); }
  | "expect" expr "," expr                { $$ = b.node<ExpectStmt>(@$, $2, $4); }
  ;

word
  : "break"     { $$ = Word::break_loop; }
  | "continue"  { $$ = Word::continue_loop; }
  | "yield"     { $$ = Word::yield; }
  | "succeed"   { $$ = Word::succeed; }
  | "fail"      { $$ = Word::fail; }
  | "consume"   { $$ = Word::consume; }
  | "replan"    { $$ = Word::replan; }
  | "stop"      { $$ = Word::stop; }
  ;

variable
  : "let" name annotation "=" variable_value  { $$ = b.variable(@$, Mutability::let, $2, $3, $5); }
  | "var" name annotation "=" variable_value  { $$ = b.variable(@$, Mutability::var, $2, $3, $5); }
  | "var" name ":" type                       { $$ = b.variable(@$, Mutability::var, $2, $4, nullptr); }
  | "const" name annotation "=" value         { $$ = b.variable(@$, Mutability::constant, $2, $3, $5); }
  ;

variable_value
  : value      { $$ = $1; }
  | attempt    { $$ = $1; }
  | "do" step  { $$ = b.nested<StepExpr>(@$, $2, false); }
  ;

attempt
  : "try" step        { $$ = b.nested<StepExpr>(@$, $2, true); }
  | "not" "try" step
      { $$ = b.nested<UnaryExpr>(@$, UnaryOp::logical_not, b.nested<StepExpr>(join(@2, @3), $3, true)); }
  ;

assign_op
  : "="   { $$ = AssignOp::set; }
  | "+="  { $$ = AssignOp::add; }
  | "-="  { $$ = AssignOp::subtract; }
  | "*="  { $$ = AssignOp::multiply; }
  | "/="  { $$ = AssignOp::divide; }
  ;

// What can start a statement. It is narrower than `postfix`, which leaves `wait (1s)` and `weight -1` unambiguous.
place
  : name                             { $$ = b.nested<NameExpr>(@$, $1); }
  | "self"                           { $$ = b.nested<SelfExpr>(@$); }
  | place TOUCHING_DOT WORD          { $$ = b.nested<MemberExpr>(@$, $1, b.name(@3)); }
  | place TOUCHING_BRACKET value "]" { $$ = b.nested<IndexExpr>(@$, $1, $3); }
  | call                             { $$ = $1; }
  ;

call
  : place arguments  { $$ = b.nested<CallExpr>(@$, $1, $2); }
  ;

if_arms
  : if_arm                 { $$ = b.list($1); }
  | if_arms "else" if_arm  { $$ = b.append($1, $3); }
  ;

if_arm
  : "if" if_condition block  { $$ = {@$, $2, $3}; }
  ;

if_condition
  : condition                  { $$ = $1; }
  | attempt                    { $$ = {{}, $1}; }
  | "let" name "=" "try" step  { $$ = {$2, b.nested<StepExpr>(join(@4, @5), $5, true)}; }
  | "let" name "=" "try" invocation "and" expr
      { $$ = {$2, b.binary(BinaryOp::logical_and, @6,
                           b.nested<StepExpr>(join(@4, @5), b.step(@5, $5, nullptr, {}), true), $7)}; }
  ;

condition
  : expr                 { $$ = {{}, $1}; }
  | "let" name "=" expr  { $$ = {$2, $4}; }
  ;

arms
  : arm_lines            { $$ = $1; }
  | arm_lines arm        { $$ = b.append($1, $2); }
  | arm_lines recovered  { $$ = $1; }
  ;

arm_lines
  : %empty                         { $$ = {}; }
  | arm_lines separator            { $$ = $1; }
  | arm_lines arm separator        { $$ = b.append($1, $2); }
  | arm_lines recovered separator  { $$ = $1; }
  ;

arm
  : patterns ":" arm_body  { $$ = b.arm(@$, $1, $3); }
  ;

patterns
  : expr               { $$ = b.list($1); }
  | patterns "," expr  { $$ = b.append($1, $3); }
  ;

arm_body
  : block      { $$ = $1; }
  | statement  { $$ = b.block(@$, b.list($1)); }
  ;

choose
  : "choose" block         { $$ = b.node<ChooseStmt>(@$, false, $2); }
  | "choose" "best" block  { $$ = b.node<ChooseStmt>(@$, true, $3); }
  ;

step
  : invocation limits  { $$ = b.step(@1, $1, nullptr, $2); }
  | block limits       { $$ = b.step(@1, {}, $1, $2); }
  ;

limits
  : %empty        { $$ = {}; }
  | limits limit  { $$ = b.append($1, $2); }
  ;

limit
  : "within" expr  { $$ = {LimitKind::within, @$, $2}; }
  | "for" expr     { $$ = {LimitKind::for_time, @$, $2}; }
  | "while" expr   { $$ = {LimitKind::while_true, @$, $2}; }
  | "until" expr   { $$ = {LimitKind::until, @$, $2}; }
  ;

invocation
  : path            { $$ = {@$, $1, {}}; }
  | path arguments  { $$ = {@$, $1, $2}; }
  ;

// ---- Expressions

value
  : expr   { $$ = $1; }
  | spawn  { $$ = $1; }
  ;

spawn
  : "spawn"                         { $$ = b.nested<SpawnExpr>(@$); }
  | "spawn" invocation              { $$ = b.nested<SpawnExpr>(@$, $2.path, $2.arguments); }
  | "spawn" invocation "team" expr  { $$ = b.nested<SpawnExpr>(@$, $2.path, $2.arguments, $4); }
  ;

expr
  : postfix                         { $$ = $1; }
  | "if" expr "then" optional_newline expr "else" expr  { $$ = b.nested<ConditionalExpr>(@$, $2, $5, $7); }
  | expr "or" expr                  { $$ = b.binary(BinaryOp::logical_or, @2, $1, $3); }
  | expr "and" expr                 { $$ = b.binary(BinaryOp::logical_and, @2, $1, $3); }
  | "not" expr                      { $$ = b.nested<UnaryExpr>(@$, UnaryOp::logical_not, $2); }
  | expr "==" expr                  { $$ = b.binary(BinaryOp::equal, @2, $1, $3); }
  | expr "!=" expr                  { $$ = b.binary(BinaryOp::not_equal, @2, $1, $3); }
  | expr "<" expr                   { $$ = b.binary(BinaryOp::less, @2, $1, $3); }
  | expr "<=" expr                  { $$ = b.binary(BinaryOp::less_equal, @2, $1, $3); }
  // A newline after `>` is still there, since `list<int, 4>` may end a line.
  | expr ">" optional_newline expr  { $$ = b.binary(BinaryOp::greater, @2, $1, $4); }
  | expr ">=" expr                  { $$ = b.binary(BinaryOp::greater_equal, @2, $1, $3); }
  | expr "in" expr                  { $$ = b.binary(BinaryOp::in, @2, $1, $3); }
  | expr "is" invocation            { $$ = b.is(@$, $1, $3); }
  | expr "??" expr                  { $$ = b.binary(BinaryOp::coalesce, @2, $1, $3); }
  | expr "+" expr                   { $$ = b.binary(BinaryOp::add, @2, $1, $3); }
  | expr "-" expr                   { $$ = b.binary(BinaryOp::subtract, @2, $1, $3); }
  | expr "*" expr                   { $$ = b.binary(BinaryOp::multiply, @2, $1, $3); }
  | expr "/" expr                   { $$ = b.binary(BinaryOp::divide, @2, $1, $3); }
  | expr "mod" expr                 { $$ = b.binary(BinaryOp::modulo, @2, $1, $3); }
  | "-" expr %prec NEGATION         { $$ = b.negate(@$, $2); }
  ;

postfix
  : primary                            { $$ = $1; }
  | postfix TOUCHING_DOT WORD          { $$ = b.nested<MemberExpr>(@$, $1, b.name(@3)); }
  | postfix TOUCHING_BRACKET value "]" { $$ = b.nested<IndexExpr>(@$, $1, $3); }
  | postfix arguments                  { $$ = b.nested<CallExpr>(@$, $1, $2); }
  ;

primary
  : name                           { $$ = b.nested<NameExpr>(@$, $1); }
  | "true"                         { $$ = b.nested<BoolExpr>(@$, true); }
  | "false"                        { $$ = b.nested<BoolExpr>(@$, false); }
  | "none"                         { $$ = b.nested<NoneExpr>(@$); }
  | "self"                         { $$ = b.nested<SelfExpr>(@$); }
  | INTEGER                        { $$ = b.integer(@1); }
  | FLOATING                       { $$ = b.floating(@1); }
  | TIME                           { $$ = b.time(@1); }
  | STRING                         { $$ = b.nested<StringExpr>(@$, b.string(@1, false)); }
  | PRINTED_STRING                 { $$ = b.nested<StringExpr>(@$, b.string(@1, true)); }
  | format_parts STRING_TAIL       { $$ = b.nested<FormatExpr>(@$, b.append($1, FormatPart{b.string(@2, true)})); }
  | "." WORD                       { $$ = b.nested<ImplicitMemberExpr>(@$, b.name(@2)); }
  | "(" value ")"                  { $$ = b.parenthesised(@$, $2); }
  | "[" "]"                        { $$ = b.nested<ListExpr>(@$); }
  | "[" values optional_comma "]"  { $$ = b.nested<ListExpr>(@$, $2); }
  | "[" entries optional_comma "]" { $$ = b.nested<MapExpr>(@$, $2); }
  | MATCH_VALUE expr "{" value_arms "}"
                                   { $$ = b.nested<MatchExpr>(@$, $2, $4); }
  ;

entries
  : entry              { $$ = b.list($1); }
  | entries "," entry  { $$ = b.append($1, $3); }
  ;

entry
  : value ":" value  { $$ = {$1, $3}; }
  ;

value_arms
  : value_arm_lines            { $$ = $1; }
  | value_arm_lines value_arm  { $$ = b.append($1, $2); }
  ;

value_arm_lines
  : %empty                     { $$ = {}; }
  | value_arms item_separator  { $$ = $1; }
  ;

value_arm
  : patterns ":" expr  { $$ = {@$, b.arm(@$, $1, nullptr).patterns, $3}; }
  ;

format_parts
  : STRING_HEAD expr                 { $$ = b.list(FormatPart{b.string(@1, true), $2}); }
  | format_parts STRING_MIDDLE expr  { $$ = b.append($1, FormatPart{b.string(@2, true), $3}); }
  ;

values
  : value             { $$ = b.list($1); }
  | values "," value  { $$ = b.append($1, $3); }
  ;

arguments
  : TOUCHING_PAREN ")"                               { $$ = {}; }
  | TOUCHING_PAREN argument_list optional_comma ")"  { $$ = $2; }
  ;

argument_list
  : argument                    { $$ = b.list($1); }
  | argument_list "," argument  { $$ = b.append($1, $3); }
  ;

argument
  : value           { $$ = {{}, $1}; }
  | WORD ":" value  { $$ = {b.name(@1), $3}; }
  ;

// ---- Names

path
  : dotted_names  { $$ = {$1, @$}; }
  ;

dotted_names
  : name                            { $$ = b.list($1); }
  | dotted_names TOUCHING_DOT WORD  { $$ = b.append($1, b.name(@3)); }
  ;

names
  : name            { $$ = b.list($1); }
  | names "," name  { $$ = b.append($1, $3); }
  ;

name
  : common_name  { $$ = $1; }
  | "when"       { $$ = b.name(@1); }
  | "choose"     { $$ = b.name(@1); }
  ;

common_name
  : WORD     { $$ = b.name(@1); }
  | keyword  { $$ = b.name(@1); }
  ;

keyword
  : @KEYWORDS_AS_NAMES@
  ;
