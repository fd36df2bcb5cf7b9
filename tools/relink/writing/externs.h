// Components of classes that the importer does not know, as externs whose parameters are their fields.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tools/relink/reading/fsm.h"
#include "tools/relink/writing/names.h"

namespace ruse::relink {

class Externs {
 public:
  enum class Role : uint8_t { action, condition };

  Externs(Scope& top_level, Report& report) : top_level_(top_level), report_(report) {}

  // A parameter's type must suit every component of its class, so all are learnt before any is called.
  void learn(const Component& component);
  std::string call(const Component& component, Role role, Remarks& remarks);
  // An action that stands for a file which was not found.
  std::string call(const FileName& file);

  // Of those that were called.
  std::string declarations() const;

 private:
  // Each can hold the ones before it.
  enum class Scalar : uint8_t { boolean, integer, floating, string };
  enum class Shape : uint8_t { single, vector, list };

  // A field, or a field of a field.
  struct Argument {
    std::string path;
    const Value* value;
  };

  struct Parameter {
    std::string name;
    Scalar scalar = Scalar::boolean;
    Shape shape = Shape::single;
    size_t longest = 0;
    size_t uses = 0;
  };

  struct Class {
    std::vector<Parameter> parameters;
    std::map<std::string, size_t> index_by_path;
    Scope names;
    size_t instances = 0;
  };

  struct Declared {
    std::string name;
    Role role;
    const Class* shape;
  };

  static std::vector<Argument> arguments_of(const Component& component);
  static void flatten(const Value& value, const std::string& path, std::map<std::string, size_t>& seen,
                      std::vector<Argument>& arguments);
  static Scalar scalar_of(std::string_view text);
  static void widen(Parameter& parameter, const Argument& argument);
  static std::string literal(Scalar scalar, std::string_view text);
  static std::string literal(const Parameter& parameter, const Value& value);
  static std::string declaration(const Parameter& parameter, bool is_optional);
  const std::string& declare(const std::string& key, const std::string& name, Role role, const Class& shape);

  Scope& top_level_;
  Report& report_;
  std::map<std::string, Class> classes_;
  Class without_parameters_;
  std::vector<Declared> declared_;
  std::map<std::tuple<std::string, Role, const Class*>, size_t> declared_index_;
};

}  // namespace ruse::relink
