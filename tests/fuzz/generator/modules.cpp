#include "tests/fuzz/generator/modules.h"

#include <optional>

namespace ruse::fuzz {

driver::Compilation compile_text(std::string_view text, driver::Options options) {
  const std::string main_path = "random.ruse";
  options.reads_disk = false;
  options.overlay = [&](const std::string& path) -> std::optional<std::string> {
    const size_t start = path == main_path ? 0 : text.find(std::string(file_mark) + path + "\n");
    if (start == std::string_view::npos) return std::nullopt;
    return std::string(text.substr(start, text.find(file_mark, start + 1) - start));
  };
  return driver::compile(main_path, options);
}

}  // namespace ruse::fuzz
