#include "tools/cli/old_version.h"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "compiler/syntax/decode.h"
#include "ruse/json.h"
#include "tools/batch/earlier_results.h"
#include "tools/cli/compiling.h"
#include "tools/common/text.h"
#include "tools/simulation/scene_file.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

// Results may be far larger than a source, so only what needs it goes through the compiler's decoder. PowerShell's `>`
// writes UTF-16.
std::string as_utf8(const std::string& path, std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  syntax::Sources sources;
  syntax::Diagnostics diagnostics;
  if (syntax::decode_source(sources, path, std::move(bytes), diagnostics)) return std::string(sources.contents(0));
  show_diagnostics(diagnostics, sources);
  throw Failure("");
}

// After any comments. No script starts with a bracket.
json::Value::Kind first_json_kind(std::string_view text) {
  return json::read(text.substr(0, syntax::max_source_bytes), {.max_values = 1}).root.kind;
}

}  // namespace

OldVersion open_old_version(const std::string& path, bool has_file, const Scene& scene, driver::Options compiler,
                            driver::Engine engine) {
  // Its warnings are no longer anyone's concern.
  compiler.warnings = false;
  const auto playing = [&](const std::optional<std::string>& script, Scene in) {
    const std::string found = script_path(script, in);
    return OldVersion{.script = load_script(found, compile_or_read_bytecode(found, compiler), engine),
                      .scene = std::move(in)};
  };
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return playing(path, scene);

  std::string text = as_utf8(path, read_input(path));
  if (trimmed(text).empty()) throw Failure(fmt::format("{} is empty", path));
  if (is_result_text(text)) return {std::move(text)};
  const json::Value::Kind kind = first_json_kind(text);
  if (kind == json::Value::Kind::list)
    throw Failure(fmt::format("{} is a list in [ ]; give the lines as `--json` printed them", path));
  if (kind == json::Value::Kind::object) {
    if (is_stream(path)) throw Failure("an old scene must be a file, since its paths start from its folder");
    return has_file ? OldVersion{.scene = open_arena_scene(path)} : playing(std::nullopt, open_arena_scene(path));
  }
  return {.script = load_script(path, compile_bytes(path, text, compiler), engine), .scene = scene};
}

}  // namespace ruse::tools
