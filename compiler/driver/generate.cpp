// The stages after checking. A small program goes through them whole. A large one goes in groups of agent types, side
// by side, and a group that has not changed comes from the cache.
#include <fmt/format.h>

#include <atomic>

#include "compiler/bytecode/emit.h"
#include "compiler/bytecode/object_file.h"
#include "compiler/driver/cache.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/group_index.h"
#include "compiler/driver/parallel.h"
#include "compiler/ir/optimise.h"
#include "compiler/ir/validate.h"
#include "compiler/link/linker.h"
#include "compiler/lower/groups/groups.h"
#include "vm/core/float_mode.h"

namespace ruse::driver {
namespace {

#ifdef NDEBUG
constexpr bool validates_ir = false;
#else
constexpr bool validates_ir = true;
#endif

// An error in no one place of the source.
struct ProgramError {
  std::string message;
};

void validate_after(std::string_view stage, const ir::Module& module) {
  if (!validates_ir) return;
  const std::vector<std::string> problems = ir::validate(module);
  if (!problems.empty()) throw ProgramError{fmt::format("internal error after {}: {}", stage, problems.front())};
}

class Generator {
 public:
  Generator(Compilation& compilation, const Options& options, const GroupIndex* index)
      : compilation_(compilation),
        options_(options),
        index_(index != nullptr && !index->groups().empty() ? index : nullptr),
        program_(*compilation.program),
        cache_(options.keeps_ir ? "" : options.cache_folder) {}

  void run() {
    if (options_.last_stage == Stage::lower) {
      compilation_.module = lower::lower(program_, compilation_.sources, options_.lowering);
      return validate_after("lowering", *compilation_.module);
    }
    const std::vector<lower::Members> groups = form_groups();
    link::Input built =
        groups.empty() ? build(lower::lower(program_, compilation_.sources, options_.lowering)) : build_groups(groups);
    std::vector<uint8_t> image = bytecode::pack(built.object.tables, std::move(built.object.code),
                                                groups.empty() ? bytecode::ForEach() : for_each_in_parallel);
    if (image.empty()) throw ProgramError{bytecode::too_large()};
    built.module.tables = std::move(built.object.tables);
    if (options_.keeps_ir && !groups.empty()) validate_after("linking", built.module);
    compilation_.module = std::move(built.module);
    compilation_.image = std::move(image);
  }

 private:
  // None, if the program is to be built whole.
  [[nodiscard]] std::vector<lower::Members> form_groups() const {
    if (options_.lowering.as_version_1) return {};
    if (index_ != nullptr) return index_->groups();
    std::vector<lower::Members> groups = lower::form_groups(program_, options_.group_size);
    if (groups.size() == 1) groups.clear();
    return groups;
  }

  [[nodiscard]] link::Input build(ir::Module module) const {
    validate_after("lowering", module);
    bytecode::Emitted emitted =
        options_.optimise
            ? optimise_and_emit(module)
            : bytecode::emit(module, [&](uint32_t function) -> const auto& { return module.functions[function]; });
    if (!emitted.error.empty()) fail_at(module, emitted.position, std::move(emitted.error));
    if (options_.optimise) validate_after("optimising", module);
    return {std::move(emitted.object), options_.keeps_ir ? std::move(module) : ir::Module{}};
  }

  bytecode::Emitted optimise_and_emit(ir::Module& module) const {
    const bool keeps_results = options_.keeps_ir || validates_ir;
    ir::Optimiser optimiser(module, keeps_results);
    bytecode::Emitted emitted =
        bytecode::emit(module, [&](uint32_t function) -> auto& { return optimiser.improve(function); });
    if (keeps_results && emitted.error.empty()) optimiser.replace_functions();
    return emitted;
  }

  [[noreturn]] void fail_at(const ir::Module& module, uint32_t row, std::string message) const {
    const vm::Position& position = module.tables.positions[row];
    const char* file = &module.tables.text[module.tables.strings[position.file].offset];
    if (const auto span = span_at(compilation_.sources, file, {position.line, position.column}))
      throw lower::OverLimit{*span, std::move(message)};
    throw ProgramError{std::move(message)};
  }

  link::Input build_groups(const std::vector<lower::Members>& members) {
    std::vector<link::Input> inputs(members.size());
    link::Input program = compile_groups(members, inputs);
    // The linked tables can then take its memory.
    if (!options_.keeps_program) compilation_.program.reset();
    if (!link::link(program, inputs, for_each_in_parallel)) throw ProgramError{bytecode::too_large()};
    return program;
  }

  // Gives the declarations.
  link::Input compile_groups(const std::vector<lower::Members>& members, std::vector<link::Input>& inputs) {
    lower::GroupLowering lowering(program_, compilation_.sources, options_.lowering);
    std::vector<lower::Group> groups(members.size());
    std::atomic<uint32_t> reused = 0;
    for_each_in_parallel(members.size(), [&](size_t number) {
      lower::Group& group = groups[number];
      const GroupRecord* record = index_ != nullptr ? index_->find(number) : nullptr;
      group = record != nullptr ? lower::Group{.linkage = record->linkage, .imports = {.agents = members[number]}}
                                : lowering.survey(members[number]);
      const Digest key = record != nullptr ? record->object : take_key(group);
      if (index_ != nullptr && record == nullptr) index_->store(number, group, key, program_);
      if (const std::optional<std::string> bytes = cache_.find(key)) {
        inputs[number].object = bytecode::read_object(*bytes);
        ++reused;
        return;
      }
      if (record != nullptr) throw ProgramError{"a group's object has left the cache"};
      ir::Exports exports;
      inputs[number] = build(lowering.lower(group, exports));
      inputs[number].object.exports = std::move(exports);
      std::string bytes = bytecode::write_object(inputs[number].object);
      // As it is read back, its tables have no room to spare.
      inputs[number].object = bytecode::read_object(bytes);
      cache_.store(key, std::move(bytes));
    });
    compilation_.groups = {static_cast<uint32_t>(members.size()), reused,
                           index_ != nullptr ? index_->reuse.modules_left_out : 0};
    if (cache_.is_on() && reused < members.size()) cache_.trim();

    for (size_t number = 0; number < groups.size(); ++number)
      lowering.add_exports(groups[number], inputs[number].object.exports, inputs[number].object.tables);
    link::Input program = build(lowering.lower_declarations(groups));
    for (size_t number = 0; number < groups.size(); ++number)
      inputs[number].imports = std::move(groups[number].imports);
    return program;
  }

  // It uses up the group's description.
  Digest take_key(lower::Group& group) const {
    std::string inputs = std::move(group.description);
    inputs += options_.optimise ? 'o' : '-';
    for (const uint32_t file : group.files) {
      for (const std::string_view text :
           {std::string_view(compilation_.sources.name(file)), compilation_.sources.contents(file)}) {
        inputs += bytes_of(digest_of(text));
      }
    }
    return Cache::key_for(std::move(inputs));
  }

  Compilation& compilation_;
  const Options& options_;
  const GroupIndex* const index_;
  const model::Program& program_;
  const Cache cache_;
};

}  // namespace

void generate(Compilation& compilation, const Options& options) { generate(compilation, options, nullptr); }

void generate(Compilation& compilation, const Options& options, const GroupIndex* index) {
  const vm::DefaultFloatMode float_mode;
  compilation.image.clear();
  compilation.module.reset();
  compilation.groups = {};
  compilation.cache_folder = options.cache_folder;
  if (options.last_stage == Stage::check) return;
  try {
    Generator(compilation, options, index).run();
  } catch (const lower::OverLimit& limit) {
    compilation.diagnostics.error(limit.span, limit.message).with_help(limit.help);
  } catch (const ProgramError& error) {
    compilation.diagnostics.error({}, error.message).whole_file = true;
  }
}

}  // namespace ruse::driver
