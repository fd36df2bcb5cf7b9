#include "tools/repl/code/line.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

constexpr std::string_view function_name = "__line";
constexpr std::string_view value_prefix = "__value";
constexpr std::string_view parameter_prefix = "__old_";

const model::Type optional_entity = [] {
  static const model::Type entity{.kind = vm::TypeKind::entity, .name = "entity"};
  return model::Type{.kind = vm::TypeKind::optional, .name = "entity?", .element = &entity};
}();

bool is_call(const syntax::Stmt* statement) {
  const auto* expression = statement->as<syntax::ExprStmt>();
  return expression != nullptr && expression->value->kind == syntax::ExprKind::call;
}

const model::Function& function_in(const model::Program& program) {
  return **std::ranges::find(program.functions, function_name, &model::Function::name);
}

// The typed statements stand in a block of their own, where they may hide the variables.
const model::Block& typed_block(const model::Function& function) {
  return std::get<model::If>(function.body.back()->node).arms.front().block;
}

const model::Variable* declared_by(const model::Statement& statement) {
  const auto* declaration = std::get_if<model::Declare>(&statement.node);
  return declaration != nullptr && !declaration->variable->name.empty() ? declaration->variable : nullptr;
}

}  // namespace

Line::Line(const syntax::Tree& tree, const PromptVariables& variables) : tree_(tree) {
  for (const auto& [name, variable] : variables) {
    const auto mentions = [&name = name, &tree](const syntax::Token& token) {
      const std::string text = syntax::to_nfc(tree.text_of(token));
      return token.kind == syntax::TokenKind::string ? text.find(name) != std::string::npos : text == name;
    };
    const auto declares = [&name = name](const syntax::Stmt* statement) {
      const auto* declaration = statement->as<syntax::VariableStmt>();
      return declaration != nullptr && declaration->name.text == name;
    };
    if (std::count_if(tree.tokens.begin(), tree.tokens.end(), mentions) >
        std::count_if(tree.statements.begin(), tree.statements.end(), declares)) {
      used_[name] = variable;
    }
  }
}

std::string Line::drop_stale_variables(const model::Program& program) {
  std::string error;
  for (const model::Variable* parameter : function_in(program).parameters) {
    const std::string name = parameter->name.substr(parameter_prefix.size());
    if (layout_of(*parameter->type) == used_.at(name).layout) continue;
    used_.erase(name);
    error = fmt::format("`{}` has changed since `{}` was set; give it a new value with `let` or `var`",
                        parameter->type->name, name);
  }
  return error;
}

bool Line::has_calls() const { return std::any_of(tree_.statements.begin(), tree_.statements.end(), is_call); }

void Line::write(const syntax::Sources& sources, Assembly& assembly, bool shows_calls) const {
  std::vector<std::string> parameters;
  std::string copies;
  for (const auto& [name, variable] : used_) {
    parameters.push_back(fmt::format("{}{}: {}", parameter_prefix, name, variable.type_name));
    copies += fmt::format("{0} {1} = {2}{1}\n", variable.is_mutable ? "var" : "let", name, parameter_prefix);
  }
  assembly.add(fmt::format("test fn {}({}) {{\n{}if true {{\n", function_name, joined(parameters, ", "), copies));
  for (size_t i = 0; i < tree_.statements.size(); ++i) {
    const syntax::Stmt* statement = tree_.statements[i];
    const bool is_shown = statement->kind == syntax::StmtKind::expression && (shows_calls || !is_call(statement));
    if (is_shown) assembly.add(fmt::format("let {}{} = ", value_prefix, i));
    assembly.copy(sources, statement->span);
    assembly.add("\n");
  }
  assembly.add("}\n}\n");
}

void Line::add_test_to(model::Program& program) {
  const model::Function& function = function_in(program);
  test_ = {.name = std::string(function_name), .span = function.span};
  load_parameters(program, function);

  // Variables are stored after each statement, so that one that fails loses nothing of those before it.
  std::map<std::string, std::pair<const model::Variable*, const model::Expression*>> changeable;
  const auto add = [&](const model::Statement* statement, bool is_typed) {
    test_.body.push_back(statement);
    if (const model::Variable* variable = declared_by(*statement)) {
      const bool is_mutable = is_typed ? is_declared_mutable(*variable) : used_.at(variable->name).is_mutable;
      const std::string name = variable->name.starts_with(value_prefix) ? "" : variable->name;
      const model::Expression* key = add_slot(program, *variable, name, is_mutable);
      changeable.erase(name);
      if (is_mutable) changeable[name] = {variable, key};
      if (is_typed && !is_mutable) store(*variable, key);
    }
    if (!is_typed) return;
    for (const auto& [name, place] : changeable) store(*place.first, place.second);
  };
  for (size_t i = 0; i + 1 < function.body.size(); ++i) add(function.body[i], false);
  for (const model::Statement* statement : typed_block(function)) add(statement, true);
  program.tests.push_back(&test_);
}

void Line::load_parameters(model::Program& program, const model::Function& function) {
  for (const model::Variable* parameter : function.parameters) {
    const std::string name = parameter->name.substr(parameter_prefix.size());
    const model::Declare load{parameter, add_slot(program, *parameter, name, false)};
    test_.body.push_back(&statements_.emplace_back(model::Statement{test_.span, load}));
  }
}

bool Line::is_declared_mutable(const model::Variable& variable) const {
  return std::any_of(tree_.statements.begin(), tree_.statements.end(), [&](const syntax::Stmt* statement) {
    const auto* declaration = statement->as<syntax::VariableStmt>();
    return declaration && declaration->name.text == variable.name && declaration->mutability == syntax::Mutability::var;
  });
}

const model::Expression* Line::add_slot(model::Program& program, const model::Variable& variable,
                                        const std::string& name, bool is_mutable) {
  const model::Expression* empty =
      &expressions_.emplace_back(model::Expression{variable.type, test_.span, model::Empty{}});
  const model::Key& key = keys_.emplace_back(
      model::Key{fmt::format("prompt#{}", keys_.size()), vm::KeyKind::blackboard, variable.type, empty, test_.span});
  program.keys.push_back(&key);
  slots_[key.name] = {name, {variable.type->name, layout_of(*variable.type), is_mutable}};
  const model::Expression* nobody =
      &expressions_.emplace_back(model::Expression{&optional_entity, test_.span, model::Empty{}});
  return &expressions_.emplace_back(model::Expression{variable.type, test_.span, model::ReadKey{&key, nobody}});
}

void Line::store(const model::Variable& variable, const model::Expression* key) {
  const model::Expression* value =
      &expressions_.emplace_back(model::Expression{variable.type, test_.span, model::ReadVariable{&variable}});
  test_.body.push_back(&statements_.emplace_back(model::Statement{test_.span, model::Assign{key, value}}));
}

std::optional<Line::Slot> Line::slot_of(const std::string& key) const {
  const auto found = slots_.find(key);
  return found == slots_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace ruse::tools
