#include "tools/cli/source_header.h"

#include <fmt/format.h>

namespace ruse::tools {
namespace {

// Numbers, since compilers limit the length of a string, and may read its characters in another encoding.
std::string array_with_zero(const std::string& name, std::string_view text) {
  constexpr size_t bytes_per_line = 32;
  std::string array = fmt::format("  static const unsigned char {}[] = {{", name);
  for (size_t i = 0; i < text.size(); ++i) {
    if (i % bytes_per_line == 0) array += "\n      ";
    array += std::to_string(static_cast<unsigned char>(text[i])) + ',';
  }
  return array + "0};\n";
}

}  // namespace

std::string source_header(const syntax::Sources& sources, const std::string& name) {
  std::string arrays, calls;
  for (uint32_t file = 0; file < sources.count(); ++file) {
    arrays += array_with_zero(fmt::format("name_{}", file), sources.name(file));
    arrays += array_with_zero(fmt::format("text_{}", file), sources.contents(file));
    calls += fmt::format(
        "  if (status == RUSE_OK)\n"
        "    status = ruse_recording_add_source(world, (const char*)name_{0}, (const char*)text_{0}, sizeof text_{0} - "
        "1);\n",
        file);
  }
  return fmt::format(
      "/* Written by `ruse build`. A game that includes this holds the whole text of its scripts. */\n"
      "#ifndef RUSE_SOURCE_OF_{0}\n#define RUSE_SOURCE_OF_{0}\n\n#include <ruse.h>\n\n"
      "/* Adds all of the source to the recording of a world that runs this program. */\n"
      "static inline ruse_status {0}_record_source(ruse_world* world) {{\n{1}  ruse_status status = RUSE_OK;\n{2}"
      "  return status;\n}}\n\n#endif\n",
      name, arrays, calls);
}

}  // namespace ruse::tools
