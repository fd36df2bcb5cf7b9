#include "tests/fuzz/differential/cached.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <random>
#include <regex>
#include <vector>

#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/text.h"

namespace ruse::fuzz {
namespace {

// A build can leave out only modules, so each agent type gets its own. The rest of the main file becomes `body`.
class SpreadProgram {
 public:
  explicit SpreadProgram(const std::string& source) {
    const size_t end_of_main = std::min(source.find(file_mark), source.size());
    other_files_ = source.substr(end_of_main);
    for (Piece& declaration : split_pieces(std::string_view(source).substr(0, end_of_main))) {
      std::string& text = declaration.text.append("\n");
      if (text.starts_with("private ")) text.erase(0, std::size("private"));
      if (text.starts_with("import ")) imports_ += text;
      if (text.starts_with("agent ")) {
        types_.push_back({text.substr(0, text.find('\n')), text});
      } else {
        body_ += text;
      }
    }
  }

  // It moves a type's lines, or takes the type out, or puts it back.
  void edit(std::mt19937_64& random) {
    Type& type = types_[random() % types_.size()];
    if (random() % 2 == 0) {
      type.text.insert(0, "\n");
    } else {
      type.is_imported = !type.is_imported;
    }
  }

  [[nodiscard]] std::string text() const {
    static const std::regex header(R"(agent (\w+)(?:: (\w+))?.*)");
    std::string main_file, files = fmt::format("{}body.ruse\n{}", file_mark, body_);
    for (const Type& type : types_) {
      std::smatch names;
      std::regex_match(type.header, names, header);
      if (type.is_imported) main_file += fmt::format("import type_{}\n", names.str(1));
      const std::string base = names[2].matched ? fmt::format("import type_{}\n", names.str(2)) : "";
      files += fmt::format("{}type_{}.ruse\nimport body\n{}{}{}", file_mark, names.str(1), imports_, base, type.text);
    }
    return main_file + files + other_files_;
  }

 private:
  struct Type {
    std::string header, text;
    bool is_imported = true;
  };

  std::string imports_, body_, other_files_;
  std::vector<Type> types_;
};

}  // namespace

std::string compare_cached_builds(const std::string& source, uint64_t seed, uint64_t& modules_left_out) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path() / fmt::format("ruse-cache-{}", getpid());
  SpreadProgram program(source);
  std::mt19937_64 random(seed);
  std::string failure;
  for (int build = 0; build < 4 && failure.empty(); ++build) {
    if (build > 1) program.edit(random);
    driver::Options options{.warnings = false, .keeps_ir = false, .keeps_program = false, .group_size = 1};
    const driver::Compilation cold = compile_text(program.text(), options);
    options.cache_folder = folder.string();
    const driver::Compilation cached = compile_text(program.text(), options);
    modules_left_out += cached.groups.modules_left_out;
    const std::string errors = render(cached.diagnostics, cached.sources);
    if (cached.image != cold.image || errors != render(cold.diagnostics, cold.sources))
      failure =
          fmt::format("a cached build differs from a cold one\nin build {} of\n{}{}", build, program.text(), errors);
  }
  std::filesystem::remove_all(folder);
  return failure;
}

}  // namespace ruse::fuzz
