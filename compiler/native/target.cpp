#include "compiler/native/target.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <vector>

#include "compiler/native/failure.h"

namespace ruse::native {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Triples as people write them leave out the vendor or the environment, so their parts are told apart by name.
// The vendor changes nothing in the code, and can be any word, as in x86_64-conda-linux-gnu.
struct TripleParts {
  std::string_view architecture, system, version, environment;
  bool all_known = true;

  explicit TripleParts(std::string_view triple) {
    size_t end = triple.find('-');
    architecture = triple.substr(0, end);
    bool has_vendor = false;
    for (int place = 1; end != std::string_view::npos; ++place) {
      triple.remove_prefix(end + 1);
      end = triple.find('-');
      if (take(triple.substr(0, end))) continue;
      if (place == 1) has_vendor = true;
      all_known &= place == 1;
    }
    // A lone word is more likely a system that Ruse does not know.
    all_known &= !has_vendor || !system.empty();
  }

  // False if the part is not a system, an environment or a word that says nothing.
  bool take(std::string_view part) {
    const std::string_view name = part.substr(0, part.find_first_of("0123456789"));
    const std::string_view number = part.substr(name.size());
    if (number.find_first_not_of("0123456789.") != std::string_view::npos) return false;
    if (is_one_of(name, {"linux", "windows", "mingw", "darwin", "macos", "macosx", "wasi", "wasip", "emscripten"})) {
      all_known &= system.empty();
      system = name;
      version = number;
    } else if (is_one_of(name, {"gnu", "musl", "android", "msvc"})) {
      environment = name;
    } else {
      return is_one_of(part, {"unknown", "pc", "w64", "apple", "redhat", "suse", "alpine"});
    }
    return true;
  }
};

// The first number of a version such as 10.15.4, or nothing if Mach-O cannot hold that version.
std::optional<int> major_version(std::string_view version) {
  constexpr size_t most_numbers = 3;
  std::vector<int> numbers;
  for (size_t start = 0; start <= version.size();) {
    const size_t end = std::min(version.find('.', start), version.size());
    uint8_t number = 0;
    const auto [rest, error] = std::from_chars(version.data() + start, version.data() + end, number);
    if (error != std::errc() || rest != version.data() + end) return std::nullopt;
    numbers.push_back(number);
    start = end + 1;
  }
  return numbers.size() <= most_numbers ? std::optional(numbers.front()) : std::nullopt;
}

// The oldest macOS that the object is for. Apple's linker warns if that is newer than the game's.
std::string deployment_target(const TripleParts& parts) {
  std::string_view version = parts.version;
  if (version.empty()) {
    const char* chosen = std::getenv("MACOSX_DEPLOYMENT_TARGET");
    version = chosen != nullptr && *chosen != '\0' ? chosen : "11.0";
  }
  const int major = major_version(version).value_or(0);
  if (parts.system == "darwin" && !parts.version.empty()) {
    // The kernel has its own numbers: Darwin 19 is macOS 10.15, 20 is macOS 11, and 25 is macOS 26.
    if (major >= 25) return fmt::format("{}.0", major + 1);
    if (major >= 20) return fmt::format("{}.0", major - 9);
    if (major >= 4) return fmt::format("10.{}", major - 4);
  }
  if (major >= 10) return std::string(version);
  throw Failure("`{}` in {} is not a version of macOS, such as 10.15 or 13.0", version,
                parts.version.empty() ? "MACOSX_DEPLOYMENT_TARGET" : "the target");
}

// Leaves the triple empty for a combination that is not supported.
void settle_system(Target& target, const TripleParts& parts) {
  const bool is_arm = target.architecture == Architecture::arm64;
  const std::string_view name = is_arm ? "aarch64" : "x86_64";
  if (target.architecture == Architecture::wasm32) {
    target.format = ObjectFormat::wasm;
    if (parts.system == "emscripten") target.triple = "wasm32-unknown-emscripten";
    if (is_one_of(parts.system, {"", "wasi", "wasip"})) target.triple = "wasm32-unknown-wasi";
  } else if (parts.system == "linux" && parts.environment != "msvc") {
    target.format = ObjectFormat::elf;
    target.triple = fmt::format("{}-unknown-linux-{}", name, parts.environment.empty() ? "gnu" : parts.environment);
  } else if (is_one_of(parts.system, {"windows", "mingw"})) {
    target.format = ObjectFormat::coff;
    target.uses_codeview = parts.system != "mingw" && parts.environment != "gnu";
    target.triple = fmt::format("{}-pc-windows-{}", name, target.uses_codeview ? "msvc" : "gnu");
  } else if (is_one_of(parts.system, {"darwin", "macos", "macosx"})) {
    target.format = ObjectFormat::mach_o;
    target.triple = fmt::format("{}-apple-macosx{}", is_arm ? "arm64" : name, deployment_target(parts));
  }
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
  if (known) settle_system(target, parts);
  if (target.triple.empty()) {
    throw Failure(
        "Ruse cannot make code for the target `{}`; try x86_64-linux-gnu, aarch64-linux-gnu, x86_64-windows-msvc, "
        "x86_64-windows-gnu, arm64-apple-macos or wasm32-wasi",
        triple);
  }
  return target;
}

}  // namespace ruse::native
