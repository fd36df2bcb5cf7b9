// The variables of a behaviour or a state. One that a variant names again keeps its place and its type, and starts
// with the variant's value.
#include "compiler/check/declarations/parts.h"

namespace ruse::check {
namespace {

struct Naming {
  const Part* part;
  const syntax::VariableStmt* written;
};

// Each variable, with every part that names it.
std::vector<std::vector<Naming>> gather_variables(const Parts& parts) {
  std::vector<std::vector<Naming>> variables;
  std::unordered_map<std::string_view, size_t> places;
  for (const Part& part : parts) {
    for (const syntax::Clause* clause : part.clauses) {
      const auto* declared = clause->as<syntax::VariableClause>();
      if (!declared) continue;
      const auto [place, is_new] = places.emplace(declared->variable->name.text, variables.size());
      // A second in one part is an error, which comes when it is declared.
      const bool is_inherited = !is_new && variables[place->second].back().part != &part && place->first != "_";
      (is_inherited ? variables[place->second] : variables.emplace_back()).push_back({&part, declared->variable});
    }
  }
  return variables;
}

const Type* type_of(const CheckedVariable& checked) {
  return checked.local.variable ? checked.local.variable->type : checked.value->type;
}

void give_new_start(Body& body, const syntax::VariableStmt& written, CheckedVariable& inherited) {
  const CheckedVariable own = check_variable(body, written, true, type_of(inherited));
  const Local& first = inherited.local;
  body.checker.indexer.refer(written.name.span, first.name.span);
  const bool has_other_type =
      type_of(own) != type_of(inherited) && !is_unknown(type_of(own)) && !is_unknown(type_of(inherited));
  if (own.local.kind != first.kind) {
    const std::string keyword = body.text(first.keyword);
    advise(body.error(own.local.keyword, "the base declares `{}` with `{}`, and so must its variant", first.name.text,
                      keyword),
           own.local.keyword, keyword)
        .with_note(first.name.span, "the base's is here");
  } else if (has_other_type) {
    body.error(written.type->span, "`{}` is {} in the base, and a variant cannot change its type", first.name.text,
               describe(type_of(inherited)))
        .with_help("leave the type out, or give this variable another name")
        .with_note(first.name.span, "the base's is here");
  } else {
    inherited.value = own.value;
    inherited.local.constant = own.local.constant;
  }
}

}  // namespace

std::vector<Declare> check_member_variables(const Parts& parts) {
  const std::vector<std::vector<Naming>> variables = gather_variables(parts);
  std::vector<std::string_view>& later = parts.back().text->later_variables;
  for (auto each = variables.rbegin(); parts.size() > 1 && each != variables.rend(); ++each)
    later.push_back(each->front().written->name.text);
  std::vector<Declare> declared;
  for (const std::vector<Naming>& namings : variables) {
    const Part* first = namings.front().part;
    CheckedVariable checked;
    for (const auto& [part, written] : namings) {
      const auto rereading = part->reread();
      if (part == first) {
        checked = check_variable(*part->text, *written, true);
      } else {
        give_new_start(*part->text, *written, checked);
      }
    }
    checked.local.is_inherited = first->text->owner != first->text->instance->symbol;
    for (const Part* part = first; part != parts.data() + parts.size(); ++part) {
      const auto rereading = part->reread();
      part->text->declare(checked.local);
    }
    if (checked.local.variable) declared.push_back({checked.local.variable, checked.value});
    if (!later.empty()) later.pop_back();
  }
  return declared;
}

}  // namespace ruse::check
