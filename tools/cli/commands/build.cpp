#include <fmt/format.h>

#include <set>

#include "compiler/driver/cache.h"
#include "compiler/driver/files.h"
#include "compiler/driver/stand_ins.h"
#include "compiler/header/header.h"
#include "compiler/header/names.h"
#include "compiler/ir/print.h"
#include "compiler/native/native.h"
#include "tools/cli/c_folder.h"
#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/source_header.h"
#include "tools/common/files.h"
#include "tools/common/programs.h"
#include "tools/terminal/diagnostics.h"
#include "vm/format/short_names.h"

namespace ruse::tools {
namespace {

enum class Product : uint8_t { bytecode, object, native_c, header, c, csharp, llvm_ir, assembly, ir };

void parse_option(const std::string& text, Product& product) {
  product = one_of<Product>(text, {{"bytecode", Product::bytecode},
                                   {"object", Product::object},
                                   {"native-c", Product::native_c},
                                   {"header", Product::header},
                                   {"c", Product::c},
                                   {"csharp", Product::csharp},
                                   {"llvm-ir", Product::llvm_ir},
                                   {"asm", Product::assembly},
                                   {"ir", Product::ir}});
}

// As Make and Ninja read it. Both know a drive's colon as it is.
std::string escaped_for_make(const std::string& path) {
  std::string escaped;
  for (const char character : platform::with_slashes(path)) {
    if (character == ' ' || character == '#' || (character == ':' && !platform::has_drives())) escaped += '\\';
    if (character == '$') escaped += '$';
    escaped += character;
  }
  return escaped;
}

class Build : public Command {
  void describe(Options& options) override {
    options.add("FILE", given_path_, "The program's main file; the project's by default");
    options.add("-o,--output OUT", output_, "The file to write, or - for standard output; for native-c, a folder")
        .required = true;
    options.add(
        "--emit KIND", product_,
        "bytecode (the default), object, native-c, header, c, csharp, llvm-ir, asm, or ir for the compiler's own");
    options.add("--target TRIPLE", native_.target, "The platform of native code; this machine's by default");
    options.add("--c-files N", c_files_, "Spread native-c over exactly so many files, and not one for each module");
    options.add("--name NAME", name_, "What the program's C names start with; the file's name by default");
    options.add("--header OUT", header_, "Also write the header, unless that file holds it already");
    options.add("--source-header OUT", source_header_, "Likewise, a header with which the game records its source");
    options.add("--direct", native_.direct_externs, "Native code calls the game's externs by name");
    options.add("--shipping", ships_, "Leave the stand-ins out, and report the externs that had one");
    options.add("--no-debug-info", strips_, "Leave source lines out of native code");
    options.add("--depfile OUT", depfile_, "Write which files were read, for Make or Ninja");
    options.add("--trace", traces_, "Keep the hooks that tell a timeline what was chosen, and why");
    options.add("--tests", compiler_.lowering.tests, "Include the tests");
    options.add("--no-cache", skips_cache_, "Neither read nor write the cache of earlier builds");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    settle_options();
    const driver::Compilation compilation = compile_or_fail(path_, compiler_);
    if (product_ == Product::native_c) c_code_ = c_code_of(compilation);
    protect_files(compilation.files_read);
    if (ships_ && !native_.direct_externs) {
      show_diagnostics(driver::report_stand_ins(*compilation.program, *compilation.module), compilation.sources);
    }
    const std::string_view bytes = product_of(compilation);
    if (product_ == Product::native_c) update_c_folder(c_folder_, native_.name, c_code_);
    // An untouched header spares the game a rebuild.
    if (header_) update_file(*header_, header_of(compilation));
    if (source_header_) update_file(*source_header_, source_header(compilation.sources, native_.name));
    if (depfile_) write_depfile(compilation);
    write_output(output_, bytes);
    report_sizes(*compilation.module);
    return true;
  }

  void settle_options() {
    path_ = file_or_project(given_path_);
    const bool is_native = product_ == Product::object || product_ == Product::native_c ||
                           product_ == Product::llvm_ir || product_ == Product::assembly;
    if (native_.direct_externs && !is_native) {
      throw UsageError("--direct is for native code: add --emit object, native-c, llvm-ir or asm");
    }
    if (!native_.target.empty() && product_ == Product::bytecode)
      Console::err.line("note: bytecode is the same for every --target; for native code, add --emit object");
    if (ships_ && (traces_ || compiler_.lowering.tests)) {
      throw UsageError("a --shipping build has neither --trace nor --tests");
    }
    native_.name = name_.value_or(header::default_program_name(path_));
    if (const std::string error = header::check_program_name(native_.name); !error.empty()) throw UsageError(error);
    native_.debug_info = !strips_;
    if (c_files_ && product_ != Product::native_c) throw UsageError("--c-files goes with --emit native-c");
    if (product_ == Product::native_c) settle_c_options();
    compiler_.keeps_ir = is_native || product_ == Product::ir;
    compiler_.keeps_program = ships_;
    if (skips_cache_) compiler_.cache_folder.clear();
    compiler_.lowering.stand_ins = !ships_;
    compiler_.lowering.source_text = !ships_;
    if (traces_) compiler_.lowering.tracing = lower::Tracing::timeline;
  }

  // The output is then the list of the files. It is written last and always, so that Make can go by its time.
  void settle_c_options() {
    constexpr uint32_t most_files = 4096;
    if (output_ == "-" || output_.empty())
      throw UsageError("--emit native-c writes several files, so -o must name a folder");
    if (c_files_ && (*c_files_ == 0 || *c_files_ > most_files))
      throw UsageError(fmt::format("--c-files takes a number from 1 to {}", most_files));
    if (!native_.target.empty()) Console::err.line("note: C is the same for every --target");
    native_.c_files = c_files_.value_or(0);
    c_folder_ = output_;
    output_ = in_c_folder(native_.name + ".files");
  }

  std::string in_c_folder(const std::string& name) const {
    return c_folder_ + (c_folder_.ends_with('/') ? "" : "/") + name;
  }

  // No output may take the place of an input, or of another output.
  void protect_files(const std::vector<std::string>& inputs) const {
    std::set<std::string> outputs;
    for (const native::SourceFile& file : c_code_) outputs.insert(driver::canonical_path(in_c_folder(file.name)));
    for (const std::string& input : inputs) {
      if (!outputs.empty() && outputs.contains(driver::canonical_path(input))) protect_inputs(input, {input});
    }
    for (const std::optional<std::string>& output : {std::optional(output_), header_, source_header_, depfile_}) {
      if (!output) continue;
      protect_inputs(*output, inputs);
      if (!outputs.insert(driver::canonical_path(*output)).second) {
        throw UsageError(fmt::format("{} is named for two outputs", *output));
      }
    }
  }

  std::string_view product_of(const driver::Compilation& compilation) {
    switch (product_) {
      case Product::bytecode:
        return {reinterpret_cast<const char*>(compilation.image.data()), compilation.image.size()};
      case Product::object: return made_ = native_code(compilation, native::Format::object);
      case Product::native_c: return made_ = list_of_c_files(c_code_);
      case Product::header: return made_ = header_of(compilation);
      case Product::c: return made_ = header::write_embedded_bytecode(compilation.image, native_.name);
      case Product::csharp: return made_ = header::write_csharp(load_or_fail(compilation).get(), native_.name);
      case Product::llvm_ir: return made_ = native_code(compilation, native::Format::llvm_ir);
      case Product::assembly: return made_ = native_code(compilation, native::Format::assembly);
      case Product::ir: return made_ = ir::print(*compilation.module);
    }
    return {};
  }

  std::string native_code(const driver::Compilation& compilation, native::Format format) {
    native_.format = format;
    native::Result<std::string> code =
        native::emit(*compilation.module, compilation.image, native_, driver::native_builder(compilation.cache_folder));
    if (!code) throw Failure(code.error);
    return std::move(code.value);
  }

  std::vector<native::SourceFile> c_code_of(const driver::Compilation& compilation) const {
    auto code = native::emit_c(*compilation.module, compilation.image, native_, driver::native_builder({}));
    if (!code) throw Failure(code.error);
    return std::move(code.value);
  }

  std::string header_of(const driver::Compilation& compilation) const {
    return header::write_header(load_or_fail(compilation).get(), native_.name);
  }

  void write_depfile(const driver::Compilation& compilation) const {
    std::string rule = escaped_for_make(output_) + ':';
    for (const std::string& file : compilation.files_read) rule += " \\\n  " + escaped_for_make(file);
    rule += '\n';
    // Make stops at a missing file unless some rule makes it. An empty one lets an import be deleted or renamed.
    for (const std::string& file : compilation.files_read) {
      if (file != path_) rule += fmt::format("\n{}:\n", escaped_for_make(file));
    }
    write_output(*depfile_, rule);
  }

  void report_sizes(const ir::Module& module) const {
    const Console& console =
        output_ == "-" || depfile_ == "-" || header_ == "-" || source_header_ == "-" ? Console::err : Console::out;
    for (const vm::AgentInfo& agent : module.tables.agents) {
      const char* name = &module.tables.text[module.tables.strings[vm::short_name(module.tables, agent)].offset];
      console.line(fmt::format("{}: {} bytes", name, agent.size));
    }
  }

  std::optional<std::string> given_path_;
  std::string path_;
  std::string output_;
  Product product_ = Product::bytecode;
  std::optional<std::string> depfile_;
  std::optional<std::string> name_, header_, source_header_;
  bool traces_ = false, ships_ = false, strips_ = false, skips_cache_ = false;
  driver::Options compiler_;
  native::Options native_;
  std::optional<uint32_t> c_files_;
  std::string c_folder_;
  std::vector<native::SourceFile> c_code_;
  std::string made_;  // the product, unless the compilation has it
};

const Registration<Build> build_command("build", "Compile a program to bytecode or native code");

}  // namespace
}  // namespace ruse::tools
