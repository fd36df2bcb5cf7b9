#include "vm/runtime/program/signatures.h"

namespace ruse::vm {
namespace {

const char* keyword_of(const ExternInfo& declared) { return declared.kind == ExternKind::action ? "action" : "fn"; }

void write_parameters(Text& text, const Program& program, const TypeInfo& structure) {
  const char* separator = "";
  text.add("(");
  for (const FieldInfo& field : program.tables().fields[structure.fields]) {
    text.add({std::exchange(separator, ", "), program.text(field.name), ": "});
    write_type(text, program, field.type);
  }
  text.add(")");
}

// Reads a signature against the types that it should spell.
class SignatureMatcher {
 public:
  SignatureMatcher(const Program& program, const char* signature) : program_(program), next_(signature) {}

  bool matches(const ExternInfo& declared) {
    if (!word(keyword_of(declared)) || !symbol('(')) return false;
    const View<FieldInfo> parameters =
        program_.tables().fields[program_.tables().types[declared.arguments_type].fields];
    for (const FieldInfo& parameter : parameters) {
      if (&parameter != parameters.begin() && !symbol(',')) return false;
      skip_parameter_name();
      if (!type(parameter.type)) return false;
    }
    if (!symbol(')')) return false;
    if (declared.result_type != no_index && !(symbol('-') && symbol('>') && type(declared.result_type))) return false;
    return symbol('\0');
  }

 private:
  static bool is_in_word(char byte) { return std::strchr(" \t\r\n(),:<>?-", byte) == nullptr; }

  void skip_spaces() { next_ += std::strspn(next_, " \t\r\n"); }

  bool symbol(char expected) {
    skip_spaces();
    if (*next_ != expected) return false;
    ++next_;
    return true;
  }

  bool word(const char* expected) {
    skip_spaces();
    const size_t length = std::strlen(expected);
    if (std::strncmp(next_, expected, length) != 0 || is_in_word(next_[length])) return false;
    next_ += length;
    return true;
  }

  // Any tail of the full name will do.
  bool type_name(const TypeInfo& info) {
    skip_spaces();
    const char* end = next_ + dotted_name_size(next_);
    const char* full_name = program_.text(info.name);
    const auto size = static_cast<size_t>(end - next_);
    const size_t full_size = std::strlen(full_name);
    if (size == 0 || size > full_size) return false;
    const char* tail = full_name + full_size - size;
    if (std::memcmp(tail, next_, size) != 0 || (tail != full_name && tail[-1] != '.')) return false;
    next_ = end;
    return true;
  }

  void skip_parameter_name() {
    const char* start = next_;
    for (skip_spaces(); is_in_word(*next_);) ++next_;
    if (!symbol(':')) next_ = start;
  }

  bool capacity(uint32_t expected) {
    char digits[16];
    Text(digits, sizeof digits).add_integer(expected);
    return symbol(',') && word(digits) && symbol('>');
  }

  bool type(uint32_t index) {
    const TypeInfo& info = program_.tables().types[index];
    switch (info.kind) {
      case TypeKind::optional: return type(info.element) && symbol('?');
      case TypeKind::enumeration: return type_name(info) || word("enum");
      case TypeKind::structure: return type_name(info);
      case TypeKind::list: return word("list") && symbol('<') && type(info.element) && capacity(info.capacity);
      case TypeKind::map:
        return word("map") && symbol('<') && type(info.key) && symbol(',') && type(info.element) &&
               capacity(info.capacity);
      default: return word(builtin_name(info.kind));
    }
  }

  const Program& program_;
  const char* next_;
};

}  // namespace

const char* builtin_name(TypeKind kind) {
  switch (kind) {
    case TypeKind::boolean: return "bool";
    case TypeKind::integer: return "int";
    case TypeKind::real: return "float";
    case TypeKind::time: return "time";
    case TypeKind::vec3: return "vec3";
    case TypeKind::string: return "string";
    case TypeKind::entity: return "entity";
    default: return nullptr;
  }
}

void write_type(Text& text, const Program& program, uint32_t type) {
  const TypeInfo& info = program.tables().types[type];
  switch (info.kind) {
    case TypeKind::optional: write_type(text, program, info.element); return text.add("?");
    case TypeKind::enumeration: return text.add(program.name_of(info));
    case TypeKind::structure:
      return info.name != 0 ? text.add(program.name_of(info)) : write_parameters(text, program, info);
    case TypeKind::list: text.add("list<"); break;
    case TypeKind::map:
      text.add("map<");
      write_type(text, program, info.key);
      text.add(", ");
      break;
    default: return text.add(builtin_name(info.kind));
  }
  write_type(text, program, info.element);
  text.add({", ", info.capacity, ">"});
}

void write_signature(Text& text, const Program& program, const ExternInfo& declared) {
  text.add(keyword_of(declared));
  write_parameters(text, program, program.tables().types[declared.arguments_type]);
  if (declared.result_type == no_index) return;
  text.add(" -> ");
  write_type(text, program, declared.result_type);
}

bool signature_matches(const Program& program, const ExternInfo& declared, const char* signature) {
  return SignatureMatcher(program, signature).matches(declared);
}

bool same_layout(const Program& program, uint32_t type, const Program& other, uint32_t other_type) {
  if (type == no_index || other_type == no_index) return type == other_type;
  const TypeInfo& a = program.tables().types[type];
  const TypeInfo& b = other.tables().types[other_type];
  if (a.kind != b.kind || a.size != b.size) return false;
  switch (a.kind) {
    case TypeKind::map:
      if (a.key_offset != b.key_offset || !same_layout(program, a.key, other, b.key)) return false;
      [[fallthrough]];
    case TypeKind::list:
    case TypeKind::optional:
      return a.capacity == b.capacity && a.element_offset == b.element_offset &&
             same_layout(program, a.element, other, b.element);
    case TypeKind::structure:
      if (a.fields.count != b.fields.count) return false;
      for (uint32_t index = 0; index < a.fields.count; ++index) {
        const FieldInfo& field = program.tables().fields[a.fields.first + index];
        const FieldInfo& counterpart = other.tables().fields[b.fields.first + index];
        if (field.offset != counterpart.offset || !same_layout(program, field.type, other, counterpart.type))
          return false;
      }
      return true;
    default: return true;
  }
}

bool same_meaning(const Program& program, uint32_t type, const Program& other, uint32_t other_type) {
  if (type == no_index) return true;
  const TypeInfo& a = program.tables().types[type];
  const TypeInfo& b = other.tables().types[other_type];
  if (a.kind == TypeKind::map && !same_meaning(program, a.key, other, b.key)) return false;
  if (a.kind == TypeKind::optional || a.kind >= TypeKind::list)
    return same_meaning(program, a.element, other, b.element);
  if (a.kind != TypeKind::enumeration && a.kind != TypeKind::structure) return true;
  const View<FieldInfo> counterparts = other.tables().fields[b.fields];
  for (uint32_t index = 0; index < a.fields.count; ++index) {
    const FieldInfo& field = program.tables().fields[a.fields.first + index];
    // A field may have been renamed, but a member that is gone is no value. A member's `offset` is its number.
    const uint32_t counterpart = other.find(counterparts, program.text(field.name));
    if (counterpart != no_index ? counterparts[counterpart].offset != field.offset : a.kind == TypeKind::enumeration)
      return false;
    if (a.kind == TypeKind::structure && !same_meaning(program, field.type, other, counterparts[index].type))
      return false;
  }
  return true;
}

}  // namespace ruse::vm
