// The base of a variant.
#include "compiler/check/declarations/declarations.h"

namespace ruse::check {
namespace {

constexpr size_t most_bases = 64;

bool check_kinship(Body& body, const Symbol& symbol, Symbol& base, Span span) {
  const std::string_view noun = describe(symbol);
  if (base.progress != Symbol::Progress::resolved) {
    body.error(span, "`{}` would be its own base", symbol.name.text)
        .with_help("move what they have in common to a base that has none of them as its own");
  } else if (describe(base) != noun) {
    body.error(span, "the base of {0} must be {0} too, but `{1}` is {2}", noun, base.name.text, describe(base))
        .with_help(fmt::format("remove the base; to run it as a part of this one, write `{} {}`",
                               base.kind == SymbolKind::subtree ? "subtree"
                               : base.kind == SymbolKind::table ? "options"
                                                                : "do",
                               base.name.text));
  } else if (lineage_of(base).size() >= most_bases) {
    body.error(span, "`{}` has too many bases above it: the limit is {}", symbol.name.text, most_bases - 1);
  } else {
    return true;
  }
  return false;
}

}  // namespace

void resolve_base(Body& body, Symbol& symbol, const syntax::Path& written) {
  if (written.names.empty()) return;
  Symbol* base = find_or_report(body, written.names, space_of(symbol.kind));
  // What it would have inherited is missing, so more complaints would only echo this one.
  symbol.lacks_base = !base || !check_kinship(body, symbol, *base, written.span) || base->is_damaged();
  if (base && base->progress == Symbol::Progress::resolved) use_symbol(body, *base, written.last().span);
  if (symbol.lacks_base) return;
  const auto* behaviour = symbol.declaration->as<syntax::BehaviourDecl>();
  if (behaviour && !behaviour->parameters.empty()) {
    body.error(join(behaviour->parameters.front().span, behaviour->parameters.back().span),
               "a variant has its base's parameters, and none of its own")
        .with_help(fmt::format("write `{}: {}`; for a setting of its own, declare a `let` in it", symbol.name.text,
                               body.text(written.span)));
    symbol.lacks_base = true;
    return;
  }
  symbol.base = base;
  body.module.code_imports.insert(base->module);
  symbol.parameters = base->parameters;
  symbol.positions = base->positions;
}

std::vector<Ancestor> describe_lineage(Symbol& symbol) {
  std::vector<Ancestor> lineage;
  for (const Symbol* each = symbol.base ? &symbol : nullptr; each; each = each->base)
    lineage.push_back({each->short_name, each->declaration->span});
  return lineage;
}

std::unique_ptr<Reporter::Rereading> reread_for(const Symbol& variant, const Body& text) {
  if (text.owner == &variant) return nullptr;
  syntax::Note note{variant.name.span, fmt::format("in the variant `{}`", variant.name.text)};
  return std::make_unique<Reporter::Rereading>(text.checker.report, std::move(note), false);
}

}  // namespace ruse::check
