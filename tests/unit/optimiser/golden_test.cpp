// What the optimiser and the emitter make of small programs. A lost optimisation changes no result, so no other test
// sees it.
//
// Each cases/NAME.ruse names one function in a `// shows:` line, and NAME.expected holds its IR and its bytecode. With
// RUSE_ACCEPT set, that file is written anew.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

#include "compiler/bytecode/disassemble.h"
#include "compiler/bytecode/open.h"
#include "compiler/driver/compile.h"
#include "compiler/ir/print.h"

namespace ruse::tests {
namespace {

namespace fs = std::filesystem;

const char* const cases_folder = RUSE_SOURCE_DIR "/tests/unit/optimiser/cases";

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(cases_folder)) {
    if (entry.path().extension() == ".ruse") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string contents_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// The lines below the function's head, up to the blank one that ends it, without those that quote the source.
std::string body_in(const std::string& listing, const std::string& function) {
  std::istringstream lines(listing);
  std::string line;
  while (std::getline(lines, line) && !line.starts_with(function + "(")) {
  }
  std::string body;
  while (std::getline(lines, line) && !line.empty()) {
    if (!line.starts_with("  ;")) body += line + '\n';
  }
  return body;
}

// Gives each number that follows a match of `before` a new one, in order of appearance. Thus a listing stays the same
// when only the numbering of registers, or the layout of an agent, has changed.
std::string renumbered(const std::string& listing, const std::string& before) {
  const std::regex pattern("(" + before + ")([0-9]+)");
  std::map<std::string, size_t> numbers;
  std::string result;
  auto rest = listing.cbegin();
  for (std::smatch match; std::regex_search(rest, listing.cend(), match, pattern); rest = match[0].second) {
    const size_t number = numbers.emplace(match.str(), numbers.size()).first->second;
    result += match.prefix().str() + match.str(1) + std::to_string(number);
  }
  return result.append(rest, listing.cend());
}

class Golden : public testing::TestWithParam<std::string> {};

TEST_P(Golden, IsAsAccepted) {
  const fs::path source = fs::path(cases_folder) / (GetParam() + ".ruse");
  const std::string text = contents_of(source);
  std::smatch shows;
  ASSERT_TRUE(std::regex_search(text, shows, std::regex("// shows: (.+)")));
  const driver::Compilation compilation = driver::compile(source.string());
  ASSERT_TRUE(compilation.succeeded()) << syntax::render(compilation.diagnostics, compilation.sources);
  const bytecode::Opened opened = bytecode::open(compilation.image);
  ASSERT_EQ(opened.error, "");

  std::string functions;
  for (const ir::Function& function : compilation.module->functions) functions += ir::print(function) + '\n';
  const std::string ir = body_in(functions, shows.str(1));
  const std::string code = body_in(bytecode::disassemble(opened.image), shows.str(1));
  ASSERT_FALSE(ir.empty() || code.empty()) << "there is no such function among these:\n" << functions;
  const std::string listing =
      renumbered("IR\n" + renumbered(ir, "\\br") + "\nBytecode\n" + code, "(?:frame|scratch)\\[");

  const fs::path expected = fs::path(source).replace_extension(".expected");
  if (std::getenv("RUSE_ACCEPT") != nullptr) std::ofstream(expected, std::ios::binary) << listing;
  EXPECT_EQ(contents_of(expected), listing) << "if the new code is no worse, accept it with RUSE_ACCEPT=1";
}

INSTANTIATE_TEST_SUITE_P(Cases, Golden, testing::ValuesIn(case_names()),
                         [](const testing::TestParamInfo<std::string>& each) { return each.param; });

}  // namespace
}  // namespace ruse::tests
