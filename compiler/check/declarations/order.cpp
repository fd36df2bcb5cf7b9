// The order in which headers are resolved. A chain of them can be of any length, so this does not recurse along it.
#include "compiler/check/declarations/declarations.h"

namespace ruse::check {
namespace {

// Finds the symbols that a header names.
class Needs {
 public:
  Needs(Checker& checker, const Symbol& symbol) : body_(checker, *symbol.module) {
    using enum syntax::DeclKind;
    const syntax::Decl& written = *symbol.declaration;
    switch (written.kind) {
      case constant:
        add(written.to<syntax::ConstDecl>().type);
        add(written.to<syntax::ConstDecl>().value);
        break;
      case enumeration:
        for (const syntax::EnumMember& member : written.to<syntax::EnumDecl>().members) add(member.value);
        break;
      case structure: add(written.to<syntax::StructDecl>().fields); break;
      case keys: add(syntax::List<syntax::Field>(symbol.field, 1)); break;
      case event: add(written.to<syntax::EventDecl>().fields); break;
      case function:
        add(written.to<syntax::FunctionDecl>().parameters);
        add(written.to<syntax::FunctionDecl>().result);
        break;
      case behaviour:
        add(written.to<syntax::BehaviourDecl>().parameters);
        add(written.to<syntax::BehaviourDecl>().result);
        add(written.to<syntax::BehaviourDecl>().base.names, Space::behaviour);
        break;
      case agent: add(written.to<syntax::AgentDecl>().base.names, Space::agent); break;
      default: break;
    }
  }

  std::vector<Symbol*> take() { return std::move(symbols_); }

 private:
  bool add(Names path, Space space) {
    Symbol* symbol = path.empty() ? nullptr : find_visible(body_, path, space);
    if (symbol) symbols_.push_back(symbol);
    return symbol != nullptr;
  }

  void add(syntax::List<syntax::Field> fields) {
    for (const syntax::Field& field : fields) {
      add(field.type);
      add(field.value);
      const bool takes_behaviour = field.value && field.type && field.type->as<syntax::ActionType>();
      const std::vector<Name> path = takes_behaviour ? as_symbol_path(body_, *field.value) : std::vector<Name>{};
      if (!path.empty()) add(path, Space::behaviour);
    }
  }

  void add(const syntax::Type* type) {
    if (!type) return;
    if (const auto* named = type->as<syntax::NamedType>()) {
      add(named->path.names, Space::type);
      for (const syntax::TypeArgument& argument : named->arguments) {
        add(argument.type);
        add(argument.size);
      }
    } else if (const auto* optional = type->as<syntax::OptionalType>()) {
      add(optional->inner);
    } else if (const auto* function = type->as<syntax::FunctionType>()) {
      for (const syntax::Type* parameter : function->parameters) add(parameter);
      add(function->result);
    } else {
      for (const syntax::Type* parameter : type->to<syntax::ActionType>().parameters) add(parameter);
    }
  }

  void add(const syntax::Expr* written) {
    if (!written) return;
    if (const std::vector<Name> path = as_symbol_path(body_, *written); !path.empty()) {
      if (!add(path, Space::value) && !add(path, Space::type)) add(path, Space::behaviour);
    } else if (const auto* member = written->as<syntax::MemberExpr>()) {
      add(member->object);
    } else if (const auto* index = written->as<syntax::IndexExpr>()) {
      add(index->object);
      add(index->index);
    } else if (const auto* call = written->as<syntax::CallExpr>()) {
      add_callee(*call->callee);
      for (const syntax::Argument& argument : call->arguments) add(argument.value);
    } else if (const auto* list = written->as<syntax::ListExpr>()) {
      for (const syntax::Expr* item : list->items) add(item);
    } else if (const auto* map = written->as<syntax::MapExpr>()) {
      for (const auto& [key, value] : map->entries) {
        add(key);
        add(value);
      }
    } else if (const auto* match = written->as<syntax::MatchExpr>()) {
      add(match->subject);
      for (const syntax::ValueArm& arm : match->arms) {
        for (const syntax::Expr* pattern : arm.patterns) add(pattern);
        add(arm.value);
      }
    } else if (const auto* question = written->as<syntax::IsExpr>()) {
      const Names names = question->path.names;
      for (size_t length = 1; length <= names.size(); ++length) add(names.first(length), Space::behaviour);
      for (const syntax::Argument& argument : question->arguments) add(argument.value);
    } else if (const auto* unary = written->as<syntax::UnaryExpr>()) {
      add(unary->operand);
    } else if (const auto* binary = written->as<syntax::BinaryExpr>()) {
      add(binary->left);
      add(binary->right);
    } else if (const auto* conditional = written->as<syntax::ConditionalExpr>()) {
      for (const auto* part : {conditional->condition, conditional->then_value, conditional->else_value}) add(part);
    }
  }

  // A key called `length` is not what `length(v)` calls.
  void add_callee(const syntax::Expr& callee) {
    const std::vector<Name> path = as_symbol_path(body_, callee);
    const Symbol* value = path.empty() ? nullptr : find_visible(body_, path, Space::value);
    if (value && value->kind != SymbolKind::function) {
      add(path, Space::type);
    } else {
      add(&callee);
    }
  }

  Body body_;
  std::vector<Symbol*> symbols_;
};

}  // namespace

void resolve_headers(Checker& checker) {
  struct Pending {
    Symbol* symbol;
    std::vector<Symbol*> needs;
    size_t next = 0;
  };
  std::vector<Pending> pending;
  const auto schedule = [&](Symbol& symbol) {
    if (symbol.progress != Symbol::Progress::untouched) return;
    symbol.progress = Symbol::Progress::scheduled;
    pending.push_back({&symbol, Needs(checker, symbol).take()});
  };
  for (Module* module : checker.modules) {
    for (Symbol* root : module->symbols) {
      schedule(*root);
      while (!pending.empty()) {
        Pending& top = pending.back();
        if (top.next < top.needs.size()) {
          schedule(*top.needs[top.next++]);
          continue;
        }
        resolve_header(checker, *top.symbol);
        top.symbol->progress = Symbol::Progress::resolved;
        pending.pop_back();
      }
    }
  }
}

}  // namespace ruse::check
