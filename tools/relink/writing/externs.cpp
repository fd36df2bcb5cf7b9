#include "tools/relink/writing/externs.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/relink/literals.h"

namespace ruse::relink {
namespace {

constexpr size_t max_parameters = 32;
constexpr size_t max_list_items = 64;

bool is_bookkeeping(std::string_view key) {
  return key == "guid_" || key == "parentGuid_" || key == "isReverseSuccess_";
}

bool is_list_of_scalars(const Value& value) {
  return value.kind == Value::Kind::array && std::ranges::all_of(value.children, [](const Value& item) {
           return item.element().kind == Value::Kind::scalar;
         });
}

std::vector<std::string_view> scalars_in(const Value& value) {
  if (value.kind == Value::Kind::scalar) return {value.text};
  std::vector<std::string_view> texts;
  texts.reserve(value.children.size());
  for (const Value& item : value.children) texts.emplace_back(item.element().text);
  return texts;
}

void append_item(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

}  // namespace

void Externs::flatten(const Value& value, const std::string& path, std::map<std::string, size_t>& seen,
                      std::vector<Argument>& arguments) {
  if (value.kind == Value::Kind::scalar || value.kind == Value::Kind::bytes ||
      (is_list_of_scalars(value) && !value.children.empty())) {
    const size_t repeat = seen[path]++;
    arguments.push_back({repeat == 0 ? path : fmt::format("{} {}", path, repeat + 1), &value});
    return;
  }
  for (size_t i = 0; i < value.children.size(); ++i) {
    const Value& child = value.children[i];
    if (path.empty() && is_bookkeeping(child.key)) continue;
    const bool is_item = value.kind == Value::Kind::array;
    const std::string step = is_item ? std::to_string(i) : child.key.substr(0, 80);
    flatten(is_item ? child.element() : child, path.empty() ? step : fmt::format("{} {}", path, step), seen, arguments);
  }
}

std::vector<Externs::Argument> Externs::arguments_of(const Component& component) {
  std::map<std::string, size_t> seen;
  std::vector<Argument> arguments;
  flatten(*component.entry, "", seen, arguments);
  return arguments;
}

// A whole number that needs more than 32 bits stays a string, and so does text such as `007` or `12E4`.
Externs::Scalar Externs::scalar_of(std::string_view text) {
  if (as_boolean(text)) return Scalar::boolean;
  if (const auto whole = as_int(text); whole && std::to_string(*whole) == text) return Scalar::integer;
  const bool has_fraction = text.find_first_of(".+-", 1) != std::string_view::npos;
  return has_fraction && as_float(text) ? Scalar::floating : Scalar::string;
}

void Externs::widen(Parameter& parameter, const Argument& argument) {
  const Value& value = *argument.value;
  const std::vector<std::string_view> texts = scalars_in(value);
  for (const std::string_view text : texts) parameter.scalar = std::max(parameter.scalar, scalar_of(text));
  if (parameter.name.find("hash") != std::string::npos) parameter.scalar = Scalar::string;

  const bool is_bare = value.kind == Value::Kind::array && value.children[0].kind == Value::Kind::scalar;
  if (is_bare && parameter.scalar == Scalar::integer) parameter.scalar = Scalar::floating;
  const Shape shape = value.kind != Value::Kind::array ? Shape::single
                      : is_bare && texts.size() == 3   ? Shape::vector
                                                       : Shape::list;
  const bool is_odd_vector = shape == Shape::vector && parameter.scalar != Scalar::floating;
  parameter.shape = is_odd_vector || (parameter.uses > 0 && parameter.shape != shape) ? Shape::list : shape;
  parameter.longest = std::max(parameter.longest, texts.size());
  ++parameter.uses;
}

void Externs::learn(const Component& component) {
  Class& shape = classes_[component.entry->key];
  ++shape.instances;
  for (const Argument& argument : arguments_of(component)) {
    if (argument.value->kind == Value::Kind::bytes || argument.value->children.size() > max_list_items) continue;
    if (!shape.index_by_path.contains(argument.path)) {
      if (shape.parameters.size() == max_parameters) continue;
      shape.index_by_path[argument.path] = shape.parameters.size();
      shape.parameters.push_back({shape.names.claim(snake_case(argument.path), "field")});
    }
    widen(shape.parameters[shape.index_by_path[argument.path]], argument);
  }
}

std::string Externs::literal(Scalar scalar, std::string_view text) {
  if (scalar == Scalar::string) return string_literal(text);
  const std::optional<bool> truth = as_boolean(text);
  if (scalar == Scalar::boolean) return truth.value_or(false) ? "true" : "false";
  if (truth) text = *truth ? "1" : "0";
  if (scalar == Scalar::integer) return std::to_string(as_int(text).value_or(0));
  return float_literal(as_float(text).value_or(0));
}

std::string Externs::literal(const Parameter& parameter, const Value& value) {
  std::string items;
  for (const std::string_view text : scalars_in(value)) append_item(items, literal(parameter.scalar, text));
  if (parameter.shape == Shape::single) return items;
  return parameter.shape == Shape::vector ? "vec3(" + items + ")" : "[" + items + "]";
}

const std::string& Externs::declare(const std::string& key, const std::string& name, Role role, const Class& shape) {
  const auto [known, is_new] = declared_index_.try_emplace({key, role, &shape}, declared_.size());
  if (is_new) declared_.push_back({top_level_.claim(name, "Component"), role, &shape});
  return declared_[known->second].name;
}

std::string Externs::call(const Component& component, Role role, Remarks& remarks) {
  const std::string& kind = component.entry->key;
  const Class& shape = classes_.at(kind);
  std::string arguments;
  for (const auto& [path, value] : arguments_of(component)) {
    const auto warn = [&, &path = path, &value = value](std::string_view what, std::string_view why) {
      report_.warn(value->place, fmt::format("{} {} of {}: {}", what, ticked(path), ticked(kind), why), remarks);
    };
    const auto index = shape.index_by_path.find(path);
    if (value->kind == Value::Kind::bytes) {
      warn("dropped", "it is binary data");
    } else if (value->children.size() > max_list_items) {
      warn("dropped", fmt::format("it has more than {} items", max_list_items));
    } else if (index == shape.index_by_path.end()) {
      warn("dropped", fmt::format("an extern gets {} fields at most", max_parameters));
    } else {
      if (!std::ranges::all_of(scalars_in(*value), is_clean_text)) warn("changed", "it is not UTF-8 text");
      const Parameter& parameter = shape.parameters[index->second];
      append_item(arguments, fmt::format("{}: {}", parameter.name, literal(parameter, *value)));
    }
  }
  const std::string& name = declare(kind, plain_name(kind), role, shape);
  return arguments.empty() && role == Role::action ? name : fmt::format("{}({})", name, arguments);
}

std::string Externs::call(const FileName& file) {
  const std::string key = file.folder + "/" + file.name;
  return declare(key, pascal_case(key), Role::action, without_parameters_);
}

std::string Externs::declaration(const Parameter& parameter, bool is_optional) {
  constexpr std::string_view scalar_names[] = {"bool", "int", "float", "string"};
  std::string type(scalar_names[static_cast<size_t>(parameter.scalar)]);
  std::string zero = literal(parameter.scalar, "");
  if (parameter.shape == Shape::vector) {
    type = "vec3";
    zero = "vec3(0, 0, 0)";
  } else if (parameter.shape == Shape::list) {
    type = fmt::format("list<{}, {}>", type, parameter.longest);
    zero = "[]";
  }
  return fmt::format("{}: {}{}", parameter.name, type, is_optional ? " = " + zero : "");
}

std::string Externs::declarations() const {
  std::string text;
  for (const auto& [name, role, shape] : declared_) {
    std::string parameters;
    bool is_optional = false;
    for (const Parameter& parameter : shape->parameters) {
      is_optional = is_optional || parameter.uses < shape->instances;
      append_item(parameters, declaration(parameter, is_optional));
    }
    if (role == Role::condition) {
      text += fmt::format("extern fn {}({}) -> bool {{ return false }}\n", name, parameters);
    } else {
      text += fmt::format("extern action {}{} {{ wait 1s }}\n", name, parameters.empty() ? "" : "(" + parameters + ")");
    }
  }
  return text;
}

}  // namespace ruse::relink
