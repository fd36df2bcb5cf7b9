#include "vm/runtime/world/host.h"

#include "vm/core/random.h"
#include "vm/runtime/program/signatures.h"

namespace ruse::vm {
namespace {

size_t stored_size(const char* string) { return string != nullptr ? std::strlen(string) + 1 : 0; }

// Collects a line for each extern that is not bound as it must be.
class Binder {
 public:
  Binder(World& world, ruse_error* error)
      : world_(world), problems_(error != nullptr ? error->message : nullptr, sizeof error->message) {}

  void bind(uint32_t index) {
    const ExternInfo& declared = program_.tables().externs[index];
    const ruse_binding* binding = find(program_.text(declared.name));
    const Binding* linked = program_.linked();
    if (linked != nullptr && (linked[index].function != nullptr || linked[index].start != nullptr)) {
      world_.bindings[index] = linked[index];
      world_.bindings[index].user = binding != nullptr ? binding->user : world_.host.def.hooks.user;
    } else if (binding != nullptr) {
      if (!accepts(declared, *binding)) return;
      world_.bindings[index] = declared.kind == ExternKind::action
                                   ? Binding{binding->user, nullptr, binding->start, binding->end}
                                   : Binding{binding->user, binding->function, nullptr, nullptr};
    } else if (declared.used != 0) {
      check_unbound(declared);
    }
  }

  [[nodiscard]] bool failed() const { return problems_.length() != 0; }

 private:
  [[nodiscard]] const ruse_binding* find(const char* name) const {
    const Array<ruse_binding>& bindings = world_.host.bindings;
    for (size_t index = bindings.size(); index-- != 0;) {
      if (std::strcmp(bindings[index].name, name) == 0) return &bindings[index];
    }
    return nullptr;
  }

  bool accepts(const ExternInfo& declared, const ruse_binding& binding) {
    if (binding.signature != nullptr && !signature_matches(program_, declared, binding.signature)) {
      return report(declared, {"the game binds it as `", binding.signature, "`"});
    }
    if (declared.kind == ExternKind::action)
      return binding.start != nullptr || report(declared, {"its binding has no `start`"});
    return binding.function != nullptr || report(declared, {"its binding has no `function`"});
  }

  void check_unbound(const ExternInfo& declared) {
    const ruse_unbound rule = world_.host.def.unbound;
    if (declared.has_stand_in == 0 && rule != RUSE_UNBOUND_FAULTS) {
      report(declared, {"it has no binding and no stand-in"});
    } else if (rule == RUSE_UNBOUND_REFUSED) {
      report(declared, {"it has no binding, and would fall back on its stand-in"});
    }
  }

  bool report(const ExternInfo& declared, Pieces problem) {
    const ruse_position at = program_.position(declared.position);
    problems_.add({failed() ? "\n" : "", at.file, ":", at.line, ": `", program_.text(declared.name), "` is `"});
    write_signature(problems_, program_, declared);
    problems_.add("`, but ");
    problems_.add(problem);
    return false;
  }

  World& world_;
  const Program& program_ = world_.program;
  Text problems_;
};

}  // namespace

bool Host::prepare() {
  size_t text_size = 0;
  for (size_t index = 0; index < def.binding_count; ++index) {
    text_size += stored_size(def.bindings[index].name) + stored_size(def.bindings[index].signature);
  }
  if (!binding_text.reserve(text_size) || !bindings.reserve(def.binding_count) ||
      !handles.fill(def.job_count == 1 ? 1 : 1 + def.job_count)) {
    return false;
  }
  bindings.append(std::exchange(def.bindings, nullptr), def.binding_count);
  for (ruse_binding& binding : bindings) {
    for (const char** string : {&binding.name, &binding.signature}) {
      if (*string == nullptr) continue;
      const char* given = std::exchange(*string, binding_text.end());
      binding_text.append(given, stored_size(given));
    }
  }
  for (uint32_t index = 0; index < handles.size(); ++index) {
    handles[index].host = this;
    handles[index].index = index;
  }
  // The stream before the first entity's.
  test_random = first_random_state(def.seed, UINT64_MAX);
  return true;
}

Owned<World> Host::make_world(const Program& program) {
  Owned<World> made = create<World>(def.allocator, *this, program);
  return made && made->prepare() ? std::move(made) : Owned<World>();
}

bool Host::add_double(const Program& program, View<uint8_t> recorded) {
  if (!doubles.reserve_more(1)) return false;
  doubles.add(&program, recorded);
  return true;
}

View<uint8_t> Host::bytecode_of(const Program& program) const {
  for (size_t index = doubles.size(); index-- != 0;) {
    if (doubles[index].first == &program) return doubles[index].second;
  }
  return program.bytecode();
}

bool Host::has_bytecode(const Program& program, View<uint8_t> bytecode) const {
  const View<uint8_t> own = bytecode_of(program);
  return std::equal(own.begin(), own.end(), bytecode.begin(), bytecode.end());
}

ruse_status bind_externs(World& world, ruse_error* error) {
  Binder binder(world, error);
  for (uint32_t index = 0; index < world.bindings.size(); ++index) binder.bind(index);
  if (!binder.failed()) return RUSE_OK;
  if (error != nullptr) error->status = RUSE_ERROR_BINDING;
  return RUSE_ERROR_BINDING;
}

}  // namespace ruse::vm
