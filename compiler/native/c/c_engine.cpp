// Runs a program through this machine's C compiler, which must take GCC's options.
#include <fmt/format.h>

#include "compiler/header/names.h"
#include "compiler/native/failure.h"
#include "compiler/native/generate/pieces.h"
#include "compiler/native/system/system.h"
#include "compiler/platform/programs.h"

namespace ruse::native {
namespace {

using Words = std::vector<std::string>;

// Spaces part the words, except between double quotes. A backslash is plain, as Windows needs.
Words words_in(std::string_view text) {
  Words words;
  bool is_quoted = false, in_word = false;
  for (const char c : text) {
    const bool parts = !is_quoted && (c == ' ' || c == '\t' || c == '\n');
    if (!parts && !in_word) words.emplace_back();
    in_word = !parts;
    if (c == '"') is_quoted = !is_quoted;
    if (c != '"' && !parts) words.back() += c;
  }
  return words;
}

class CCompiler {
 public:
  explicit CCompiler(const WorkFolder& folder) : folder_(folder) {
    const std::string chosen = platform::environment_variable("CC");
    if (words_in(chosen).empty()) {
      if (!find({{"cc"}, {"gcc"}, {"clang"}})) {
        throw Failure(
            "the c engine needs a C compiler, and there is no `cc`, `gcc` or `clang` on the PATH; "
            "install one, or name it in CC");
      }
    } else if (!find({words_in(chosen), {chosen}})) {  // A path may have spaces, and no quotes.
      throw Failure("cannot run `{}`, the C compiler that CC names", chosen);
    }
    command_.insert(command_.end(), {"-O2", "-fPIC"});
    for (std::string& flag : words_in(platform::environment_variable("CFLAGS"))) command_.push_back(std::move(flag));
    for (const std::string& word : command_) identity_ += word + '\n';
  }

  // All that its output depends on, beside the source.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  void make(const std::string& output, const Words& arguments) const {
    Words words = command_;
    words.insert(words.end(), {"-o", folder_.path_of(output)});
    words.insert(words.end(), arguments.begin(), arguments.end());
    const std::optional<Run> run = folder_.run(words, output + ".log");
    if (!run || !run->succeeded) throw Failure("the C compiler `{}` failed\n{}", words[0], run ? run->output : "");
  }

 private:
  bool find(const std::vector<Words>& candidates) {
    for (const Words& candidate : candidates) {
      Words question = candidate;
      question.emplace_back("-v");
      const std::optional<Run> version = folder_.run(question, "version.log");
      if (!version) continue;
      command_ = candidate;
      identity_ = version->output;
      return true;
    }
    return false;
  }

  const WorkFolder& folder_;
  Words command_;
  std::string identity_;
};

}  // namespace

Result<LoadedProgram> load_c(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder) {
  // Enough for the cores to share and for an edit to change few, and not too many for one command line.
  constexpr uint32_t files_of_a_large_program = 32;
  const bool is_large = is_worth_splitting(module);
  const Options options{
      .exports_loader = false, .debug_info = false, .c_files = is_large ? files_of_a_large_program : 1};
  return catching_failures([&] {
    const auto folder = std::make_shared<const WorkFolder>();
    const CCompiler compiler(*folder);
    const Result<std::vector<SourceFile>> files = emit_c(module, bytecode, options, builder);
    if (!files) throw Failure("{}", files.error);
    const SourceFile& prelude = files.value.front();
    const std::span<const SourceFile> sources = std::span(files.value).subspan(1);
    folder->write(prelude.name, prelude.text);
    Words inputs;
    for (const SourceFile& source : sources) inputs.push_back(folder->write(source.name, source.text));

    if (is_large) {
      builder.for_each(sources.size(), [&](size_t number) {
        const std::string object = sources[number].name + ".o";
        const std::string bytes = builder.reuse(compiler.identity() + sources[number].text, [&] {
          compiler.make(object, {"-c", inputs[number]});
          return folder->read(object);
        });
        inputs[number] = folder->write(object, bytes);
      });
    }
    inputs.emplace_back("-shared");
    compiler.make("program.so", inputs);
    return load_library(folder, "program.so", header::program_symbol(options.name));
  });
}

}  // namespace ruse::native
