#include "tools/simulation/literal.h"

#include "compiler/check/names/speller.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

// The command line sees the constants of the whole program.
class ProgramScope final : public literal::Scope {
 public:
  explicit ProgramScope(const model::Program* script) : script_(script) {}

  const model::Program* script() const override { return script_; }

  const model::Expression* find_constant(std::string_view name) override {
    if (script_ == nullptr) return nullptr;
    NameMatch match(name);
    for (size_t row = 0; row < script_->constants.size(); ++row) match.consider(row, script_->constants[row].name);
    const std::optional<size_t> row = match.result();
    return row ? script_->constants[*row].value : nullptr;
  }

  std::string near_constant(std::string_view name, const model::Type& type) const override {
    if (script_ == nullptr) return {};
    check::Speller speller(name);
    for (const auto& [full_name, value] : script_->constants) {
      if (literal_of(*value, type, *script_))
        speller.consider(std::string_view(full_name).substr(full_name.rfind('.') + 1));
    }
    return std::string(speller.best());
  }

 private:
  const model::Program* script_;
};

[[noreturn]] void refuse_literal(const literal::Problem& problem) {
  throw Failure(problem.help.empty() ? problem.message : problem.message + "; " + problem.help);
}

}  // namespace

Literal parse_literal(std::string_view text, const model::Type& type, const model::Program* script) {
  ProgramScope scope(script);
  literal::Problem problem;
  std::optional<Literal> value = literal::read(text, type, scope, problem);
  if (!value) refuse_literal(problem);
  return std::move(*value);
}

std::optional<ruse_time> find_time(std::string_view text, const model::Program* script) {
  ProgramScope scope(script);
  literal::Problem problem;
  const std::optional<Literal> value =
      literal::read_constant(trimmed(text), {model::TypeKind::time, "time"}, scope, problem);
  if (!problem.message.empty()) refuse_literal(problem);
  return value ? std::optional(value->integer) : parse_time(trimmed(text));
}

}  // namespace ruse::tools
