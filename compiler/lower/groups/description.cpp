// The description is the part of the model that the group's agent types lead to, field by field. A pointer becomes the
// number of what it points to, in the order in which those are found. So it holds no address, and does not change with
// the rest of the program unless something that the group uses does.
#include "compiler/lower/groups/description.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <unordered_map>

#include "compiler/lower/program/stages.h"
#include "compiler/model/fields.h"

namespace ruse::lower {
namespace {

class Describer {
 public:
  Describer(Group& group, const Unit& whole) : group_(group), whole_(whole), file_numbers_(whole.sources.count()) {}

  void run() {
    const Options& options = whole_.options;
    add_all(options, group_.program.asks_for_odds);
    add_all(whole_.sweep_event(), whole_.tables.program.team_size != 0, whole_.sources.name(0));
    add_all(group_.program.agents, group_.roster->reaches);
    // It grows meanwhile. A chain of calls can be longer than the stack is deep.
    for (size_t next = 0; next < found_.size(); ++next) found_[next].describe(*this, found_[next].thing);
    for (const model::IsRunning* question : questions_) {
      add_those_found(question->behaviours);
      add_those_found(question->states);
    }
    list_declarations();
    group_.description.resize(size_);
    for (const Found& each : found_) group_.things.push_back(each.thing);
  }

 private:
  struct Found {
    const void* thing;
    void (*describe)(Describer&, const void*);
  };

  // Most pieces are a few bytes, and std::string::append would take several times as long.
  void add_bytes(const void* bytes, size_t count) {
    std::string& description = group_.description;
    if (description.size() - size_ < count) [[unlikely]]
      description.resize(2 * description.size() + count);
    std::memcpy(description.data() + size_, bytes, count);
    size_ += count;
  }

  template <class... Fields>
  void add_all(const Fields&... fields) {
    (add(fields), ...);
  }

  template <class Value>
  void add(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
      add_bytes(&value, sizeof value);
    } else if constexpr (std::is_pointer_v<Value>) {
      add_target(value);
    } else {
      add_fields(value);
    }
  }

  template <class Struct>
  void add_fields(const Struct& value) {
    model::with_fields(value, [&](const auto&... fields) { add_all(fields...); });
  }

  void add(const std::string& text) {
    add(static_cast<uint32_t>(text.size()));
    add_bytes(text.data(), text.size());
  }

  template <class Item>
  void add(const std::vector<Item>& items) {
    add(static_cast<uint32_t>(items.size()));
    for (const Item& item : items) add(item);
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& node) {
    add(static_cast<uint8_t>(node.index()));
    std::visit([&](const auto& held) { add(held); }, node);
  }

  // What the checker has made up has an empty span, which must not tie the group to the text of the main file.
  void add(const Span& span) {
    uint32_t& number = file_numbers_[span.file];
    if (number == 0 && span != Span{}) {
      group_.files.push_back(span.file);
      number = static_cast<uint32_t>(group_.files.size());
    }
    add_all(span != Span{} ? number : 0, span.begin, span.end);
  }

  // A string's place among the program's depends on every module before it.
  void add(const model::Expression& expression) {
    const auto* constant = std::get_if<model::Constant>(&expression.node);
    if (constant == nullptr || expression.type->kind != vm::TypeKind::string) return add_fields(expression);
    const auto string = static_cast<size_t>(constant->integer);
    add_all(expression.type, expression.span, whole_.program.strings[string], whole_.literal_number(string));
  }

  // A behaviour lists the timers of the whole program, and the lowering reads only those of a Reach.
  void add(const model::Behaviour& behaviour) {
    const auto add_unless_timers = [&]<class Field>(const Field& field) {
      if constexpr (!std::is_same_v<Field, Timers>) add(field);
    };
    model::with_fields(behaviour, [&](const auto&... fields) { (add_unless_timers(fields), ...); });
    note_name(vm::NameKind::behaviour, behaviour.full_name);
    if (behaviour.kind == model::Behaviour::Kind::extern_action) group_.program.behaviours.push_back(&behaviour);
  }

  // It lists instances from the whole program, of which only those that the group can run have nodes.
  void add(const model::IsRunning& question) {
    const auto& [agent, behaviours, first_arguments, states] = question;
    add_all(agent, first_arguments);
    questions_.push_back(&question);
  }

  void add(const model::Function& function) {
    add_fields(function);
    if (function.is_extern) group_.program.functions.push_back(&function);
  }

  void add(const model::Key& key) {
    add_fields(key);
    group_.program.keys.push_back(&key);
    add(whole_.tables.keys[whole_.key(&key)].team_offset);
  }

  void add(const model::Event& event) {
    add_fields(event);
    group_.program.events.push_back(&event);
    add(whole_.event(&event));
  }

  void add(const model::Timer& timer) {
    add_fields(timer);
    note_name(vm::NameKind::key, timer.full_name);
  }

  void add(const model::Type& type) {
    add_fields(type);
    note_name(vm::NameKind::type, type.full_name);
  }

  void note_name(vm::NameKind kind, const std::string& full_name) {
    const std::vector<model::GameName>& names = whole_.program.names;
    const auto identity = [](const model::GameName& name) { return std::tie(name.full_name, name.kind); };
    const auto found = std::ranges::lower_bound(names, std::tie(full_name, kind), {}, identity);
    if (found != names.end() && identity(*found) == std::tie(full_name, kind) && found->is_from_code)
      group_.linkage.names.push_back(*found);
  }

  // Which formula it is follows from the text at its expression's span.
  void add_target(const model::Formula* /*formula*/) {}

  void add_target(const model::Statement* statement) { add(*statement); }

  // Only a constant's parts are shared, and they can stand for a huge tree.
  void add_target(const model::Expression* expression) {
    const bool is_own = expression != nullptr && !std::holds_alternative<model::Construct>(expression->node);
    add(is_own);
    is_own ? add(*expression) : add_number_of(expression);
  }

  void add_target(const model::Type* type) {
    const bool is_built_in = type != nullptr && type->kind <= vm::TypeKind::entity;
    add(is_built_in);
    is_built_in ? add(type->kind) : add_number_of(type);
  }

  template <class Thing>
  void add_target(const Thing* thing) {
    add_number_of(thing);
  }

  template <class Thing>
  void add_number_of(const Thing* thing) {
    if (thing == nullptr) return add(uint32_t{0});
    const auto [entry, is_new] = numbers_.try_emplace(thing, static_cast<uint32_t>(found_.size() + 1));
    if (is_new)
      found_.push_back({thing, [](Describer& self, const void* it) { self.add(*static_cast<const Thing*>(it)); }});
    add(entry->second);
  }

  template <class Thing>
  void add_those_found(const std::vector<const Thing*>& things) {
    std::vector<uint32_t> numbers;
    for (const Thing* thing : things) {
      if (const auto found = numbers_.find(thing); found != numbers_.end()) numbers.push_back(found->second);
    }
    add(numbers);
  }

  // They keep the order that they have in the whole program, since an agent's layout follows from it.
  void list_declarations() {
    const auto list = [&](auto& things, auto row_of) {
      std::ranges::sort(things, {}, [&](const auto* thing) { return std::pair(row_of(thing), numbers_.at(thing)); });
      add(things);
    };
    model::Program& program = group_.program;
    list(program.keys, [&](const model::Key* key) { return whole_.key(key); });
    list(program.events, [&](const model::Event* event) { return whole_.event(event); });
    list(program.functions, [&](const model::Function* function) { return whole_.external(function); });
    list(program.behaviours, [&](const model::Behaviour* action) { return whole_.external(action); });
  }

  Group& group_;
  const Unit& whole_;
  size_t size_ = 0;  // of the description so far
  std::unordered_map<const void*, uint32_t> numbers_;
  std::vector<Found> found_;
  std::vector<uint32_t> file_numbers_;  // by file: its place in Group::files, from 1
  std::vector<const model::IsRunning*> questions_;
};

}  // namespace

void describe_group(Group& group, const Unit& whole) { Describer(group, whole).run(); }

}  // namespace ruse::lower
