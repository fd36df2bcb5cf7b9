// Runs the C# of this folder. A tick is one call into it, and it makes no call back.
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>
#include <mono/metadata/object.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "bench/cpp/blocks.h"
#include "bench/csharp/peer.h"
#include "bench/game/dice.h"

namespace ruse::bench {
namespace {

// Laid out as in Minds.cs.
struct Setup {
  const float* distances;
  const int32_t* healths;
  const Dice* first_dice;
  uint32_t agent_count;
  int tick_rate;
  Script script;
};

// Gives the class `Minds`. Mono cannot be started twice, so it is never stopped.
MonoClass* start_mono() {
  // By default the JIT polls for the collector in every method and loop. With this it does not, and the collector
  // stops threads by a signal, as Unity's does. It runs only when C# allocates, which is never in a timed part.
  setenv("MONO_THREADS_SUSPEND", "preemptive", 1);

  // Mono takes these signals over, and would report a crash of any other implementation as its own.
  std::map<int, struct sigaction> handlers;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT, SIGPIPE}) {
    sigaction(signal, nullptr, &handlers[signal]);
  }
  // These are off by default, and gain a few percent.
  std::string optimisations = "--optimize=ssa,abcrem,unsafe";
  char* options[] = {optimisations.data()};
  mono_jit_parse_options(1, options);
  mono_config_parse(nullptr);
  MonoDomain* domain = mono_jit_init_version("ruse-bench", "v4.0.30319");
  for (const auto& [signal, handler] : handlers) sigaction(signal, &handler, nullptr);

  MonoAssembly* assembly = mono_domain_assembly_open(domain, RUSE_BENCH_ASSEMBLY);
  if (assembly == nullptr) throw std::runtime_error("Mono cannot load " RUSE_BENCH_ASSEMBLY);
  return mono_class_from_name(mono_assembly_get_image(assembly), "", "Minds");
}

// A method of `Minds`. Unless it is static, its first parameter is the object.
template <class Result, class... Parameters>
class Method {
 public:
  Method(MonoClass* minds, const char* name) : name_(name) {
    MonoMethod* method = minds != nullptr ? mono_class_get_method_from_name(minds, name, -1) : nullptr;
    if (method == nullptr) throw std::runtime_error(std::string(RUSE_BENCH_ASSEMBLY " has no Minds.") + name);
    thunk_ = reinterpret_cast<Thunk>(mono_method_get_unmanaged_thunk(method));
  }

  Result operator()(Parameters... arguments) const {
    MonoObject* exception = nullptr;
    if constexpr (std::is_void_v<Result>) {
      thunk_(arguments..., &exception);
      check(exception);
    } else {
      const Result result = thunk_(arguments..., &exception);
      check(exception);
      return result;
    }
  }

  // For a destructor, which must not throw.
  void call_unchecked(Parameters... arguments) const {
    MonoObject* ignored = nullptr;
    thunk_(arguments..., &ignored);
  }

 private:
  using Thunk = Result (*)(Parameters..., MonoObject** exception);

  void check(MonoObject* exception) const {
    if (exception == nullptr) return;
    const std::unique_ptr<char, void (*)(void*)> text(mono_string_to_utf8(mono_object_to_string(exception, nullptr)),
                                                      mono_free);
    throw std::runtime_error(std::string("Minds.") + name_ + " in C# threw " + text.get());
  }

  const char* name_;
  Thunk thunk_;
};

struct Methods {
  explicit Methods(MonoClass* minds)
      : create(minds, "Create"), tick(minds, "Tick"), bytes(minds, "Bytes"), release(minds, "Release") {
    Method<void>(minds, "CompileAll")();
  }

  Method<MonoObject*, const Setup*> create;
  Method<uint64_t, MonoObject*, int, const Stage*, const Event*, int> tick;
  Method<int64_t, MonoObject*> bytes;
  Method<void, MonoObject*> release;
};

class ManagedMinds final : public Minds {
 public:
  ManagedMinds(const Methods& methods, const Game& game) : methods_(methods) {
    const std::vector<Dice> dice = make_agents<Dice>(game.agent_count());
    const Setup setup{game.distances(),          game.healths(),        dice.data(), game.agent_count(),
                      game.workload().tick_rate, game.workload().script};
    object_ = methods.create(&setup);
    pin_ = mono_gchandle_new(object_, /*pinned=*/1);
  }
  ManagedMinds(const ManagedMinds&) = delete;
  ManagedMinds& operator=(const ManagedMinds&) = delete;
  ~ManagedMinds() override {
    methods_.release.call_unchecked(object_);
    mono_gchandle_free(pin_);
  }

  void tick(int tick, std::span<const Event> events) override {
    checksum += methods_.tick(object_, tick, &stage, events.data(), static_cast<int>(events.size()));
  }

  size_t bytes() override { return methods_.bytes(object_); }

 private:
  const Methods& methods_;
  MonoObject* object_;
  uint32_t pin_;  // keeps the collector from moving or freeing it
};

}  // namespace

std::unique_ptr<Minds> make_csharp(const Game& game) {
  static const Methods methods(start_mono());
  return std::make_unique<ManagedMinds>(methods, game);
}

}  // namespace ruse::bench
