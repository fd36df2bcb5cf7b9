#include "tests/unit/verifier/forgery.h"

#include "compiler/bytecode/open.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/files.h"

namespace ruse::tests {

const std::vector<uint8_t>& sound_image() {
  static const std::vector<uint8_t> image = [] {
    // By a name that is the same on every machine, since the sample keeps it.
    driver::Options options{.warnings = false, .lowering = {.tracing = lower::Tracing::explain, .tests = true}};
    options.overlay = [](const std::string& name) {
      std::string error;
      return driver::read_file(RUSE_SOURCE_DIR "/tests/unit/verifier/" + name, error);
    };
    const driver::Compilation compilation = driver::compile("everything.ruse", options);
    if (!compilation.succeeded()) throw std::runtime_error(render(compilation.diagnostics, compilation.sources));
    return compilation.image;
  }();
  return image;
}

vm::Operand operand(std::initializer_list<std::pair<vm::Part, uint32_t>> parts) {
  vm::Operand made;
  for (const auto& [part, value] : parts) made[part] = value;
  return made;
}

Forgery::Forgery() {
  const bytecode::Opened opened = bytecode::open(sound_image());
  const vm::Image& image = opened.image;
  program = image.tables.program;
  working_size = image.working_size;
#define RUSE_COPY(Row, name) name.assign(image.tables.name.begin(), image.tables.name.end());
  RUSE_TABLES(RUSE_COPY)
#undef RUSE_COPY
#define RUSE_COPY(Row, name) name.assign(image.name.begin(), image.name.end());
  RUSE_CODE_TABLES(RUSE_COPY)
#undef RUSE_COPY
}

std::string Forgery::verdict() const {
  // Rows that a breach has added get plain shapes.
  vm::Tables<ir::Vector> tables = *this;
  const auto pad = [](auto& shapes, const auto& rows) { shapes.resize(std::max(shapes.size(), rows.size())); };
  pad(tables.node_shapes, nodes);
  pad(tables.state_shapes, states);
  pad(tables.field_shapes, fields);
  pad(tables.key_uses, carried_keys);
  return bytecode::open(bytecode::pack(tables, *this)).error;
}

vm::FunctionInfo& Forgery::add_function(std::vector<Line> lines) {
  vm::FunctionInfo function{.code = {static_cast<uint32_t>(code.size())},
                            .registers = {static_cast<uint32_t>(register_types.size()), 3},
                            .frame_size = 64,
                            .frame_start = 24,
                            .frame_alignment = 8,
                            .work = 1000};
  register_types.insert(register_types.end(), {vm::RegisterType::i32, vm::RegisterType::i64, vm::RegisterType::f32});
  lines.push_back({vm::Opcode::leave});
  for (Line& line : lines) {
    const uint32_t size = vm::info_of(line.opcode).size;
    line.operands.resize(vm::max_operands);
    code.resize(code.size() + size);
    vm::encode(line.opcode, line.operands.data(), &code[code.size() - size]);
    function.code.count += size;
  }
  return functions.emplace_back(function);
}

uint32_t Forgery::add_entry(uint32_t function) {
  entries.push_back({function});
  return static_cast<uint32_t>(entries.size() - 1);
}

vm::NodeInfo& Forgery::add_node(const std::vector<uint32_t>& child_nodes) {
  states.push_back({.children = {static_cast<uint32_t>(children.size()), static_cast<uint32_t>(child_nodes.size())}});
  for (const uint32_t child : child_nodes) children.push_back({child, 0});
  const vm::Range own_states{static_cast<uint32_t>(states.size() - 1), 1};
  return nodes.emplace_back(vm::NodeInfo{.kind = vm::NodeKind::block, .state_offset = 24, .states = own_states});
}

}  // namespace ruse::tests
