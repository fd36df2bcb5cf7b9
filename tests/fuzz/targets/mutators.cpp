// Changes that leave an input whole more often than libFuzzer's own do, and so get past its first checks.
#include <algorithm>
#include <cctype>

#include "tests/fuzz/generator/generator.h"
#include "tests/fuzz/targets/targets.h"

namespace ruse::fuzz {
namespace {

// A random run of the characters for which `fits` holds; empty if there is none after the place that is drawn.
std::string_view any_run(std::string_view text, Dice& dice, bool (*fits)(char)) {
  size_t start = dice.below(text.size() + 1);
  while (start < text.size() && !fits(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && fits(text[end])) ++end;
  while (start > 0 && fits(text[start - 1])) --start;
  return text.substr(start, end - start);
}

bool is_in_a_word(char letter) { return std::isalnum(static_cast<uint8_t>(letter)) != 0 || letter == '_'; }
bool is_in_a_statement(char letter) { return letter != '\n' && letter != ';' && letter != '{' && letter != '}'; }

}  // namespace

size_t mutate_in_place(uint8_t* bytes, size_t size, size_t most, Dice dice) {
  if (size < 16 || dice.one_in(16)) return LLVMFuzzerMutate(bytes, size, most);
  const size_t width = dice.pick({1, 1, 2, 4, 4, 8});
  LLVMFuzzerMutate(bytes + dice.below(size - width + 1), width, width);
  return size;
}

size_t mutate_source(uint8_t* bytes, size_t size, size_t most, Dice dice) {
  if (dice.one_in(3)) return LLVMFuzzerMutate(bytes, size, most);
  std::string text(bytes, bytes + size);
  const std::string donor = dice.one_in(4) ? generate_program(dice.next(), 2, false) : text;
  const auto fits = dice.one_in(2) ? is_in_a_word : is_in_a_statement;
  const std::string_view old = any_run(text, dice, fits);
  std::string put(any_run(donor, dice, fits));
  if (fits == is_in_a_statement && dice.one_in(2)) put.append("\n").append(old);
  text.replace(old.data() - text.data(), old.size(), put);
  if (text.size() > most) return LLVMFuzzerMutate(bytes, size, most);
  std::ranges::copy(text, bytes);
  return text.size();
}

}  // namespace ruse::fuzz
