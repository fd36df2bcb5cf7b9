#include "compiler/native/target.h"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "compiler/native/failure.h"

namespace ruse::native {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Triples as people write them leave out the vendor or the environment, so their parts are told apart by name.
struct TripleParts {
  std::string_view architecture, system, version, environment;
  bool all_known = true;

  explicit TripleParts(std::string_view triple) {
    size_t end = triple.find('-');
    architecture = triple.substr(0, end);
    while (end != std::string_view::npos) {
      triple.remove_prefix(end + 1);
      end = triple.find('-');
      take(triple.substr(0, end));
    }
  }

  void take(std::string_view part) {
    const std::string_view name = part.substr(0, part.find_first_of("0123456789"));
    const std::string_view number = part.substr(name.size());
    all_known &= number.find_first_not_of("0123456789.") == std::string_view::npos && number.size() < 12;
    if (is_one_of(name, {"linux", "windows", "mingw", "darwin", "macos", "macosx", "wasi", "wasip", "emscripten"})) {
      all_known &= system.empty();
      system = name;
      version = number;
    } else if (is_one_of(name, {"gnu", "musl", "android", "msvc"})) {
      environment = name;
    } else {
      all_known &= is_one_of(part, {"unknown", "pc", "w64", "apple", "redhat", "suse", "alpine"});
    }
  }
};

// Empty for a combination that is not supported.
std::string spell_triple(Architecture architecture, const TripleParts& parts) {
  if (architecture == Architecture::wasm32) {
    if (parts.system == "emscripten") return "wasm32-unknown-emscripten";
    return is_one_of(parts.system, {"", "wasi", "wasip"}) ? "wasm32-unknown-wasi" : "";
  }
  const bool is_arm = architecture == Architecture::arm64;
  const std::string_view name = is_arm ? "aarch64" : "x86_64";
  if (parts.system == "linux" && parts.environment != "msvc") {
    return fmt::format("{}-unknown-linux-{}", name, parts.environment.empty() ? "gnu" : parts.environment);
  }
  if (is_one_of(parts.system, {"windows", "mingw"})) {
    return fmt::format("{}-pc-windows-{}", name,
                       parts.system == "mingw" || parts.environment == "gnu" ? "gnu" : "msvc");
  }
  if (is_one_of(parts.system, {"darwin", "macos", "macosx"})) {
    const bool names_release = parts.system != "darwin" && parts.version.size() >= 2 && parts.version >= "10";
    return fmt::format("{}-apple-macosx{}", is_arm ? "arm64" : name, names_release ? parts.version : "11.0");
  }
  return "";
}

}  // namespace

Target parse_target(std::string_view triple) {
  const TripleParts parts(triple);
  Target target;
  bool known = parts.all_known;
  if (is_one_of(parts.architecture, {"aarch64", "arm64"})) {
    target.architecture = Architecture::arm64;
  } else if (parts.architecture == "wasm32") {
    target.architecture = Architecture::wasm32;
  } else {
    known &= is_one_of(parts.architecture, {"x86_64", "amd64"});
  }
  if (known) target.triple = spell_triple(target.architecture, parts);
  if (target.triple.empty()) {
    throw Failure(
        "Ruse cannot make code for the target `{}`; try x86_64-linux-gnu, aarch64-linux-gnu, x86_64-windows-msvc, "
        "x86_64-windows-gnu, arm64-apple-macos or wasm32-wasi",
        triple);
  }
  target.uses_codeview = target.triple.ends_with("msvc");
  return target;
}

}  // namespace ruse::native
