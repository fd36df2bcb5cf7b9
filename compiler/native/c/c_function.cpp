// One function as C. emitter.h says what each method means, and prelude.cpp has the functions that the code calls.
//
// A Value is a constant of C's, or a short expression of those, so it means the same wherever it is put. C++ lets no
// `goto` pass a declaration that has a value. So a constant is declared in place only inside a scope, which is entered
// at its top; any other is a variable at the top of the function.
#include <fmt/format.h>

#include <bit>
#include <cassert>

#include "compiler/native/c/c_spelling.h"
#include "compiler/native/c/c_unit.h"
#include "compiler/native/c/statements.h"

namespace ruse::native {
namespace {

// An operator is empty where the prelude has a function of that name instead.
struct COperation {
  std::string_view name, on_integers, on_floats;
  bool is_signed = false;
};

COperation c_operation(Operation operation) {
  switch (operation) {
    case Operation::add: return {"add", "+"};
    case Operation::subtract: return {"subtract", "-"};
    case Operation::multiply: return {"multiply", "*"};
    case Operation::divide: return {"divide"};
    case Operation::remainder: return {"remainder"};
    case Operation::bit_and: return {"", "&"};
    case Operation::bit_or: return {"", "|"};
    case Operation::bit_xor: return {"", "^"};
    case Operation::shift_left: return {"", "<<"};
    case Operation::shift_right: return {"", ">>"};
    case Operation::shift_right_signed: return {"", ">>", "", true};
    case Operation::add_saturated: return {"add_saturated"};
    case Operation::subtract_saturated: return {"subtract_saturated"};
    case Operation::multiply_saturated: return {"multiply_saturated"};
    case Operation::copy_sign: return {"copy_sign"};
    case Operation::negate: return {"negate"};
    case Operation::abs: return {"abs"};
    case Operation::sqrt: return {"sqrt"};
    case Operation::conceal: return {"conceal"};
    case Operation::equal: return {"", "==", "=="};
    case Operation::not_equal: return {"", "!=", "!="};
    case Operation::less:
    case Operation::not_less: return {"", "<", "<", true};
    case Operation::less_equal: return {"", "<=", "<=", true};
    case Operation::below: return {"", "<"};
  }
  return {};
}

bool is_shift(Operation operation) {
  return operation >= Operation::shift_left && operation <= Operation::shift_right_signed;
}
bool is_literal(const Value& value) { return value.text[0] >= '0' && value.text[0] <= '9'; }

std::string as_signed(const Value& value) {
  return fmt::format("({}){}", value.type == Scalar::i64 ? "int64_t" : "int32_t", value.text);
}

// Without the parentheses round the whole. A cast has those too, so a text that starts with one ends with its partner.
std::string_view bare(const Value& value) {
  const std::string_view text = value.text;
  return text.starts_with('(') ? text.substr(1, text.size() - 2) : text;
}

std::string argument_list(const std::vector<Value>& arguments) {
  std::string list;
  for (const Value& argument : arguments) list.append(list.empty() ? "" : ", ").append(bare(argument));
  return list;
}

class CFunction final : public FunctionWriter {
 public:
  CFunction(CUnit& unit, FunctionHead its_head)
      : FunctionWriter(unit, std::move(its_head)),
        unit_(unit),
        top_(unit.module, unit.options.debug_info, 0),
        body_(unit.module, unit.options.debug_info, 1) {
    constexpr std::string_view efforts[] = {"RUSE_C_UNOPTIMISED", "RUSE_C_FOR_SIZE", "RUSE_C_FOR_SPEED"};
    top_.locate(head.position);
    top_.open(fmt::format("{} {}", efforts[static_cast<size_t>(head.effort)], c_prototype(head.prototype)));
  }

  [[nodiscard]] Value integer(Scalar type, int64_t bits) const override {
    const uint64_t number = type == Scalar::i64 ? static_cast<uint64_t>(bits) : static_cast<uint32_t>(bits);
    const std::string_view suffix = type == Scalar::flag ? "" : type == Scalar::i64 ? "ull" : "u";
    return {type, number < INT32_MAX ? fmt::format("{}{}", number, suffix) : fmt::format("{:#x}{}", number, suffix)};
  }
  // By its bits: C++ before 17 has no hexadecimal floats, and not every compiler reads decimal ones exactly.
  [[nodiscard]] Value real(float number) const override {
    return {Scalar::f32, fmt::format("ruse_c_float({:#x}u)", std::bit_cast<uint32_t>(number))};
  }
  [[nodiscard]] Value null(Scalar type) const override { return {type, "NULL"}; }
  [[nodiscard]] Value parameter(Scalar type, std::string_view name) const override { return {type, std::string(name)}; }
  [[nodiscard]] Value symbol(std::string_view name) const override { return {Scalar::symbol, std::string(name)}; }

  Value apply(Operation operation, const Value& a, const Value& b) override {
    const COperation spelling = c_operation(operation);
    const std::string_view sign = is_float(a.type) ? spelling.on_floats : spelling.on_integers;
    if (sign.empty()) {
      const std::string arguments = argument_list(b ? std::vector{a, b} : std::vector{a});
      return keep(a.type, fmt::format("ruse_c_{}_{}({})", spelling.name, c_suffix(a.type), arguments));
    }
    const bool is_signed = spelling.is_signed && !is_float(a.type);
    std::string right = is_signed ? as_signed(b) : b.text;
    // Too great a count would be undefined, even if the result went unused.
    if (is_shift(operation) && !is_literal(b)) right = fmt::format("({} & {})", right, a.type == Scalar::i64 ? 63 : 31);
    std::string text = fmt::format("{} {} {}", is_signed ? as_signed(a) : a.text, sign, right);
    if (operation == Operation::not_less) text = fmt::format("!({})", text);
    if (is_comparison(operation)) return expression(Scalar::flag, text);
    return expression(a.type, is_signed ? fmt::format("({})({})", c_type(a.type), text) : text);
  }
  Value convert(Conversion conversion, const Value& from, Scalar type) override {
    const auto cast = [&](std::string_view text) {
      return expression(type, fmt::format("({}){}", c_type(type), text));
    };
    switch (conversion) {
      case Conversion::resize:
        if (type == Scalar::flag) return expression(type, fmt::format("({} & 1u) != 0u", from.text));
        return cast(from.type == Scalar::pointer ? "(uintptr_t)" + from.text : from.text);
      case Conversion::extend_sign: return cast(as_signed(from));
      case Conversion::to_float: return cast(is_float(from.type) ? from.text : as_signed(from));
      case Conversion::to_int:
      case Conversion::small_to_int: return keep(type, fmt::format("ruse_c_to_int({})", bare(from)));
      case Conversion::same_bits: break;
    }
    return keep(type, fmt::format("ruse_c_{}({})", is_float(type) ? "float" : "bits", bare(from)));
  }
  Value select(const Value& flag, const Value& if_true, const Value& if_false) override {
    return keep(if_true.type, fmt::format("{} ? {} : {}", flag.text, if_true.text, if_false.text));
  }

  // The IR may read a register before it is written, which C forbids. A volatile one is always written first.
  Variable variable(Scalar type, bool is_volatile) override {
    Variable made{type, "r" + std::to_string(count_++), is_volatile};
    top_.add(
        fmt::format("{} {}{}{};", c_type(type), is_volatile ? "volatile " : "", made.name, is_volatile ? "" : " = 0"));
    return made;
  }
  Value get(const Variable& from) override { return keep(from.type, from.name); }
  void set(const Variable& to, const Value& value) override { add("{} = {};", to.name, bare(value)); }

  Value offset(const Value& base, Offset distance) override {
    if (distance.bytes == 0 && distance.pointers == 0) return base;
    std::string text = base.text;
    if (distance.bytes != 0) text += fmt::format(" + {}", distance.bytes);
    if (distance.pointers != 0) text += fmt::format(" + {} * sizeof(void*)", distance.pointers);
    return expression(Scalar::pointer, text);
  }
  Value item(const Value& base, const Value& index, uint64_t item_size) override {
    const std::string scale = item_size == 1 ? "" : fmt::format(" * {}", item_size);
    return keep(Scalar::pointer, fmt::format("{} + (size_t){}{}", base.text, index.text, scale));
  }
  Value load(Scalar type, const Pointer& from) override { return read_table(type, from.address); }
  void store(const Value& value, const Pointer& to) override {
    add("ruse_c_store_{}({}, {});", c_suffix(value.type), bare(to.address), bare(value));
  }
  void copy(const Pointer& to, const Pointer& from, uint32_t size) override {
    constexpr uint32_t most_in_registers = 64;
    add("RUSE_C_{}({}, {}, {});", size <= most_in_registers ? "COPY" : "MEMMOVE", bare(to.address), bare(from.address),
        size);
  }
  void zero(const Pointer& to, uint32_t size) override { add("RUSE_C_MEMSET({}, 0, {});", bare(to.address), size); }
  void prefetch(const Value& address) override { add("RUSE_C_PREFETCH({});", bare(address)); }
  Value read(const ContextField& field) override { return keep(field.type, fmt::format("context->{}", field.name)); }
  void write(const ContextField& field, const Value& value) override {
    add("context->{} = {};", field.name, bare(value));
  }
  Value read_table(Scalar type, const Value& address) override {
    return keep(type, fmt::format("ruse_c_load_{}({})", c_suffix(type), bare(address)));
  }
  Value read_row(uint32_t place) override { return {Scalar::i32, fmt::format("{}[{}]", unit_.rows_name, place)}; }

  void start_block(const Label& label) override { body_.add_label(label); }
  void jump(const Label& target) override { add("goto {};", target); }
  void branch(const Value& flag, const Label& if_true, const Label& if_false) override {
    add("if ({}) goto {}; else goto {};", bare(flag), if_true, if_false);
  }
  void table(const Value& index, std::span<const Label> targets, const Label& out_of_range) override {
    body_.open(fmt::format("switch ({})", bare(index)));
    for (size_t i = 0; i < targets.size(); ++i) add("case {}: goto {};", i, targets[i]);
    add("default: goto {};", out_of_range);
    body_.close();
  }
  void leave(const Value& result) override { add("return{}{};", result ? " " : "", bare(result)); }
  void jump_if(const Value& flag, const Label& target, Odds odds) override {
    add("{} {{ goto {}; }}", test_of(flag, odds), target);
  }
  void when(const Value& flag, Odds odds, const std::function<void()>& body) override {
    in_braces(test_of(flag, odds), body);
  }
  void scope(const std::function<void()>& body) override { in_braces({}, body); }

  Value call(const Signature& signature, const Value& function, const std::vector<Value>& arguments) override {
    std::string callee = function.text;
    if (function.type == Scalar::code) callee = fmt::format("((ruse_c_{}*){})", signature.name, callee);
    // The game's own type for this is signed.
    if (signature.name == signature::action_start.name) callee.insert(0, "(uint64_t)");
    return keep(signature.result, fmt::format("{}({})", callee, argument_list(arguments)));
  }
  Value call_own(Scalar result, std::string_view name, const std::vector<Value>& arguments) override {
    return keep(result, fmt::format("{}({})", c_symbol(name), argument_list(arguments)));
  }

  // C cannot say that code is inlined.
  void set_origin(Origin origin) override { body_.locate(origin.position); }
  uint32_t inlined_copy(uint32_t /*function*/, Origin /*call*/) override { return 0; }

  std::string definition() override {
    assert(scopes_ == 0);
    body_.close();
    return top_.text() + body_.text() + '\n';
  }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    body_.add(fmt::format(text, std::forward<Arguments>(arguments)...));
  }

  // Works it out here, and gives it a name unless it is of no type.
  Value keep(Scalar type, std::string_view text) {
    if (type == Scalar::none) {
      add("{};", text);
      return {};
    }
    Value kept{type, "v" + std::to_string(count_++)};
    if (scopes_ != 0) {
      add("{} const {} = {};", c_type(type), kept.text, text);
    } else {
      top_.add(fmt::format("{} {};", c_type(type), kept.text));
      add("{} = {};", kept.text, text);
    }
    return kept;
  }

  // For what reads no memory and cannot fail. A long one is named, since each use would repeat it.
  Value expression(Scalar type, std::string_view text) {
    constexpr size_t longest = 64;
    return text.size() <= longest ? Value{type, fmt::format("({})", text)} : keep(type, text);
  }

  static std::string test_of(const Value& flag, Odds odds) {
    return odds == Odds::rare ? fmt::format("if (RUSE_C_RARELY({}))", bare(flag)) : fmt::format("if ({})", bare(flag));
  }

  void in_braces(std::string_view statement, const std::function<void()>& body) {
    body_.open(statement);
    ++scopes_;
    body();
    --scopes_;
    body_.close();
  }

  const CUnit& unit_;
  Statements top_, body_;  // the head and the variables; and the rest
  uint32_t count_ = 0, scopes_ = 0;
};

}  // namespace

std::unique_ptr<FunctionWriter> CUnit::start_function(FunctionHead head) {
  return std::make_unique<CFunction>(*this, std::move(head));
}

}  // namespace ruse::native
