// One function as LLVM's text. Each method is an instruction or two; emitter.h says what they mean.
#include <fmt/format.h>

#include <map>

#include "compiler/native/generate/function_writer.h"
#include "compiler/native/llvm/text/conventions.h"
#include "compiler/native/llvm/text/llvm_unit.h"
#include "compiler/native/llvm/text/spelling.h"

namespace ruse::native {
namespace {

// An instruction, or with an @ a function. With no flags on them, ints wrap, and floats are never fused.
std::string_view instruction_for(Operation operation, bool on_floats) {
  switch (operation) {
    case Operation::add: return on_floats ? "fadd" : "add";
    case Operation::subtract: return on_floats ? "fsub" : "sub";
    case Operation::multiply: return on_floats ? "fmul" : "mul";
    case Operation::divide: return on_floats ? "fdiv" : "sdiv";
    case Operation::remainder: return "srem";
    case Operation::bit_and: return "and";
    case Operation::bit_or: return "or";
    case Operation::bit_xor: return "xor";
    case Operation::shift_left: return "shl";
    case Operation::shift_right: return "lshr";
    case Operation::shift_right_signed: return "ashr";
    case Operation::add_saturated: return "@llvm.sadd.sat.i64";
    case Operation::subtract_saturated: return "@llvm.ssub.sat.i64";
    case Operation::multiply_saturated: return "@multiply_saturated";
    case Operation::copy_sign: return "@llvm.copysign.f32";
    case Operation::negate: return "fneg";
    case Operation::abs: return "@llvm.fabs.f32";
    case Operation::sqrt: return "@llvm.sqrt.f32";
    case Operation::conceal: break;
    case Operation::equal: return on_floats ? "fcmp oeq" : "icmp eq";
    case Operation::not_equal: return on_floats ? "fcmp une" : "icmp ne";
    case Operation::less: return on_floats ? "fcmp olt" : "icmp slt";
    case Operation::less_equal: return on_floats ? "fcmp ole" : "icmp sle";
    case Operation::not_less: return on_floats ? "fcmp uge" : "icmp sge";
    case Operation::below: return "icmp ult";
  }
  return {};
}

std::string_view cast_for(Conversion conversion, Scalar from, Scalar to) {
  switch (conversion) {
    case Conversion::resize: return from == Scalar::pointer ? "ptrtoint" : from < to ? "zext" : "trunc";
    case Conversion::extend_sign: return "sext";
    case Conversion::to_float: return !is_float(from) ? "sitofp" : from < to ? "fpext" : "fptrunc";
    case Conversion::to_int:
    case Conversion::small_to_int: return "fptosi";
    case Conversion::same_bits: break;
  }
  return "bitcast";
}

std::string typed(const Value& value) { return fmt::format("{} {}", llvm_type(value.type), value.text); }

class LlvmFunction final : public FunctionWriter {
 public:
  LlvmFunction(LlvmUnit& unit, FunctionHead its_head)
      : FunctionWriter(unit, std::move(its_head)),
        unit_(unit),
        copies_{unit.metadata.function_scope(head.name, head.position)} {}

  [[nodiscard]] Value integer(Scalar type, int64_t bits) const override {
    return {type, std::to_string(type == Scalar::i32 ? static_cast<int32_t>(bits) : bits)};
  }
  [[nodiscard]] Value real(float number) const override { return {Scalar::f32, llvm_float(number)}; }
  [[nodiscard]] Value null(Scalar type) const override { return {type, "null"}; }
  [[nodiscard]] Value parameter(Scalar type, std::string_view name) const override {
    return {type, fmt::format("%{}", name)};
  }
  [[nodiscard]] Value symbol(std::string_view name) const override {
    return {Scalar::symbol, fmt::format("@{}", name)};
  }

  Value apply(Operation operation, const Value& a, const Value& b) override {
    if (operation == Operation::conceal) return call_text(a.type, R"(asm "", "=r,0")", {a}, " nounwind memory(none)");
    const std::string_view name = instruction_for(operation, is_float(a.type));
    if (name.starts_with('@')) return call_text(a.type, name, b ? std::vector{a, b} : std::vector{a});
    return value(is_comparison(operation) ? Scalar::flag : a.type, "{} {}{}{}", name, typed(a), b ? ", " : "", b.text);
  }
  Value convert(Conversion conversion, const Value& from, Scalar type) override {
    if (conversion == Conversion::to_int) return call_text(type, "@llvm.fptosi.sat.i32.f32", {from});
    return value(type, "{} {} to {}", cast_for(conversion, from.type, type), typed(from), llvm_type(type));
  }
  Value select(const Value& flag, const Value& if_true, const Value& if_false) override {
    return value(if_true.type, "select {}, {}, {}", typed(flag), typed(if_true), typed(if_false));
  }

  Variable variable(Scalar type, bool is_volatile) override {
    Variable made{type, "%r" + std::to_string(count_++), is_volatile};
    variables_ += fmt::format("  {} = alloca {}, align 8\n", made.name, llvm_type(type));
    return made;
  }
  Value get(const Variable& from) override {
    return value(from.type, "load {}{}, ptr {}", from.is_volatile ? "volatile " : "", llvm_type(from.type), from.name);
  }
  void set(const Variable& to, const Value& stored) override {
    line("store {}{}, ptr {}", to.is_volatile ? "volatile " : "", typed(stored), to.name);
  }

  Value offset(const Value& base, Offset distance) override {
    const uint64_t bytes = bytes_on(unit_.target, distance);
    return bytes == 0 ? base : value(Scalar::pointer, "getelementptr i8, {}, i64 {}", typed(base), bytes);
  }
  Value item(const Value& base, const Value& index, uint64_t item_size) override {
    const Value wide = index.type == Scalar::i64 ? index : resize(index, Scalar::i64);
    return value(Scalar::pointer, "getelementptr [{} x i8], {}, {}", item_size, typed(base), typed(wide));
  }
  Value load(Scalar type, const Pointer& from) override {
    return value(type, "load {}, {}, align 1{}", llvm_type(type), typed(from.address), access(from.memory));
  }
  void store(const Value& stored, const Pointer& to) override {
    line("store {}, {}, align 1{}", typed(stored), typed(to.address), access(to.memory));
  }
  void copy(const Pointer& to, const Pointer& from, uint32_t size) override {
    constexpr uint32_t widest_value = 16;
    if (size > widest_value) {
      return line("call void @llvm.memmove.p0.p0.i32({}, {}, i32 {}, i1 false)", typed(to.address), typed(from.address),
                  size);
    }
    // As one wide value, each side keeps its kind of memory.
    const Value bits =
        value(Scalar::i64, "load i{}, {}, align 1{}", size * 8, typed(from.address), access(from.memory));
    line("store i{} {}, {}, align 1{}", size * 8, bits.text, typed(to.address), access(to.memory));
  }
  void zero(const Pointer& to, uint32_t size) override {
    line("call void @llvm.memset.p0.i32({}, i8 0, i32 {}, i1 false){}", typed(to.address), size, access(to.memory));
  }
  void prefetch(const Value& address) override {
    line("call void @llvm.prefetch.p0({}, i32 0, i32 3, i32 1)", typed(address));
  }
  Value read(const ContextField& field) override {
    const std::string_view range = field.name == context::now.name ? ", !range !{i64 0, i64 -9223372036854775808}" : "";
    return value(field.type, "load {}, ptr {}{}{}{}", llvm_type(field.type), address_of(field), access(Memory::context),
                 field.is_fixed_in_a_visit ? invariance() : "", range);
  }
  void write(const ContextField& field, const Value& written) override {
    line("store {}, ptr {}{}", typed(written), address_of(field), access(Memory::context));
  }
  Value read_table(Scalar type, const Value& address) override {
    return value(type, "load {}, {}{}{}", llvm_type(type), typed(address), access(Memory::given), invariance());
  }
  Value read_row(uint32_t place) override {
    return read_table(Scalar::i32, offset(symbol(unit_.rows_symbol), {place * sizeof(uint32_t)}));
  }

  void start_block(const Label& label) override { body_ += label + ":\n"; }
  void jump(const Label& target) override { line("br label %{}", target); }
  void branch(const Value& flag, const Label& if_true, const Label& if_false) override {
    branch_with(Odds::even, flag, if_true, if_false);
  }
  void table(const Value& index, std::span<const Label> targets, const Label& out_of_range) override {
    std::string cases, weights;
    for (size_t i = 0; i < targets.size(); ++i) {
      cases += fmt::format(" i32 {}, label %{}", i, targets[i]);
      weights += ", i32 10000";
    }
    line(R"(switch {}, label %{} [{} ], !prof !{{!"branch_weights", i32 1{}}})", typed(index), out_of_range, cases,
         weights);
  }
  void leave(const Value& result) override { line("ret {}", typed(result)); }
  void jump_if(const Value& flag, const Label& target, Odds odds) override {
    const Label onward = new_label();
    branch_with(odds, flag, target, onward);
    start_block(onward);
  }
  void when(const Value& flag, Odds odds, const std::function<void()>& body) override {
    const Label then = new_label();
    const Label after = new_label();
    branch_with(odds, flag, then, after);
    start_block(then);
    body();
    jump(after);
    start_block(after);
  }
  void scope(const std::function<void()>& body) override { body(); }

  Value call(const Signature& signature, const Value& function, const std::vector<Value>& arguments) override {
    return call_text(signature.result, function.text, arguments,
                     signature.is_pure ? " nounwind willreturn memory(none)" : " nounwind");
  }
  Value call_own(Scalar result, std::string_view name, const std::vector<Value>& arguments) override {
    return call_text(result, symbol(name).text, arguments);
  }

  void set_origin(Origin origin) override {
    location_ = unit_.metadata.location(copies_[origin.copy], origin.position);
  }
  uint32_t inlined_copy(uint32_t function, Origin call) override {
    copies_.push_back(unit_.metadata.inlined_scope(function, copies_[call.copy], call.position));
    return copies_.size() - 1;
  }

  std::string definition() override {
    constexpr std::string_view efforts[] = {" noinline optnone", " optsize", ""};
    return fmt::format("\ndefine {} {} {}{}{}{} {{\nentry:\n{}{}}}\n", unit_.linkage,
                       llvm_prototype(head.prototype, unit_.target), function_attributes(unit_.target),
                       efforts[static_cast<size_t>(head.effort)],
                       head.avoids_jump_tables ? R"( "no-jump-tables"="true")" : "",
                       unit_.metadata.attachment(copies_[0]), variables_, body_);
  }

 private:
  // An instruction without a result, and one with.
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    append({}, fmt::format(text, std::forward<Arguments>(arguments)...));
  }
  template <class... Arguments>
  Value value(Scalar type, fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    return append(type, fmt::format(text, std::forward<Arguments>(arguments)...));
  }
  Value append(Scalar type, std::string_view instruction) {
    Value result{type, type == Scalar::none ? "" : "%v" + std::to_string(count_++)};
    body_.append("  ").append(result.text).append(result ? " = " : "").append(instruction).append(location_) += '\n';
    return result;
  }

  Value call_text(Scalar result, std::string_view callee, const std::vector<Value>& arguments,
                  std::string_view attributes = {}) {
    std::string list;
    for (const Value& argument : arguments) list += (list.empty() ? "" : ", ") + typed(argument);
    // `tail` says that the callee sees none of our variables.
    return value(result, "tail call {} {}({}){}", llvm_type(result), callee, list, attributes);
  }

  void branch_with(Odds odds, const Value& flag, const Label& if_true, const Label& if_false) {
    line("br {}, label %{}, label %{}{}", typed(flag), if_true, if_false,
         odds == Odds::rare ? Metadata::rarely_true : "");
  }

  const std::string& address_of(const ContextField& field) {
    std::string& address = field_addresses_[field.name];
    if (address.empty()) {
      address = fmt::format("%context.{}", field.name);
      variables_ +=
          fmt::format("  {} = getelementptr i8, ptr %context, i64 {}\n", address, bytes_on(unit_.target, field.offset));
    }
    return address;
  }

  [[nodiscard]] const std::string& access(Memory memory) const { return unit_.metadata.access(memory); }
  // A test's steps tick the world, and so change what no agent's code can.
  [[nodiscard]] std::string_view invariance() const {
    return head.agent_type == FunctionFacts::no_type ? "" : Metadata::invariant;
  }

  LlvmUnit& unit_;
  std::vector<Metadata::Scope> copies_;  // by Origin::copy
  std::string variables_, body_, location_;
  uint32_t count_ = 0;
  std::map<std::string_view, std::string> field_addresses_;
};

}  // namespace

std::unique_ptr<FunctionWriter> LlvmUnit::start_function(FunctionHead head) {
  return std::make_unique<LlvmFunction>(*this, std::move(head));
}

}  // namespace ruse::native
