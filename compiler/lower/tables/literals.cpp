#include "compiler/lower/tables/literals.h"

#include <unordered_map>

#include "vm/format/string_numbers.h"

namespace ruse::lower {

LiteralNumbers number_literals(const std::vector<std::string>& strings) {
  LiteralNumbers literals{std::vector<uint32_t>(strings.size())};
  std::unordered_map<uint32_t, uint32_t> holders;  // by number
  for (uint32_t string = 0; string < strings.size(); ++string) {
    if (strings[string].empty()) continue;
    uint32_t number = vm::hashed_number(strings[string].data(), strings[string].size());
    for (; !holders.try_emplace(number, string).second; number = vm::next_hashed_number(number))
      literals.clashing.push_back(holders[number]);
    literals.numbers[string] = number;
  }
  return literals;
}

}  // namespace ruse::lower
