# cmake -DGRAMMAR=FOLDER -P Keywords.cmake: turns keywords.txt into three files in the current folder.
#   keywords.re   the lexer's rules
#   keywords.inc  the rows of the C++ table
#   parser.y      the grammar, with its two gaps filled. Its lines keep their numbers, for Bison's messages.
file(STRINGS ${GRAMMAR}/keywords.txt rows REGEX "^[^#]")
file(READ ${GRAMMAR}/parser.y grammar)
# The rule `name` spells out those keywords that cannot be a name in every place where the others can.
string(REGEX MATCH "\nname\n  :.*\ncommon_name\n" name_rule "${grammar}")

foreach(row IN LISTS rows)
  if(NOT row MATCHES "^([a-z_]+) +([a-z]+)(( +(file|block|inner))+)$")
    message(FATAL_ERROR "keywords.txt: `${row}` is not a word, a group and places")
  endif()
  set(word ${CMAKE_MATCH_1})
  set(group ${CMAKE_MATCH_2})
  string(REGEX REPLACE " +([a-z]+)" ", .in_\\1 = true" places "${CMAKE_MATCH_3}")

  # Windows has macros with these names.
  string(TOUPPER ${word} token)
  string(REGEX REPLACE "^(TRUE|FALSE|CONST|IN)$" "\\1_WORD" token ${token})

  string(APPEND rules "\"${word}\" { return {Sym::${token}, cursor}; }\n")
  string(APPEND table "{.word = \"${word}\", .group = KeywordGroup::${group}${places}},\n")
  string(APPEND tokens " ${token} \"${word}\"")
  if(group MATCHES "^(declaration|clause|statement|modifier)$" AND NOT name_rule MATCHES "\"${word}\"")
    list(APPEND names "\"${word}\"")
  endif()
endforeach()

list(JOIN names " | " names)
string(REPLACE " @KEYWORD_TOKENS@" "${tokens}" grammar "${grammar}")
string(REPLACE "@KEYWORDS_AS_NAMES@" "${names}" grammar "${grammar}")
file(WRITE parser.y "${grammar}")
file(WRITE keywords.re "${rules}")
file(WRITE keywords.inc "${table}")
