#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/odds/report.h"
#include "tools/odds/script.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

class OddsCommand : public Command {
  void describe(Options& options) override {
    options.add("FILE", file_, "The source file; by default the project's main one");
    options.add("BEHAVIOUR", name_, "A behaviour, with its arguments if it needs any, or an agent");
    options.add("--set KEY=VALUE", settings_, "Set a key or a sense, or answer a query; may be repeated");
    options.add("--since BEHAVIOUR=TIME", starts_, "Say how long ago a behaviour last started; may be repeated");
    options.add("--sweep KEY=A..B", sweep_, "Find the bands of a key, a sense, a query or `since(Leap)`");
    options.add("--follow", follows_, "Follow each option through to the extern actions");
    options.add("--against OLD_FILE", old_path_, "Show what has changed since this version");
    options.add("--svg OUT", svg_path_, "Also draw a stacked chart");
    options.add("--json", json_, "Print JSON");
    options.add("--agent NAME", agent_, "Whose starting values to use; by default, the first agent's that runs it");
    options.add("--samples N", samples_,
                "How many runs to sample where draws cannot be counted; 10000, or 2000 in a sweep");
    options.add("--for TIME", horizon_, "How long to wait for the choice and what follows it; 60s by default");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    std::tie(path_, subject_) = file_and_name(file_, name_, "BEHAVIOUR");
    if (samples_ == 0U) throw UsageError("--samples must be at least 1");
    if (json_ && svg_path_ == "-") throw UsageError("--json and `--svg -` cannot share the standard output");
    for (const Setting& setting : settings_) facts_.push_back({setting.key, setting.value});
    for (const Setting& start : starts_) facts_.push_back({"since(" + start.key + ")", start.value});
    std::vector<std::string> said;
    for (const Fact& fact : facts_) said.push_back(fact.name + " = " + fact.value);
    OddsReport report{subject_, joined(said, ", ")};
    if (old_path_) report.versions.push_back(*old_path_);
    report.versions.push_back(path_);
    for (const std::string& path : report.versions) open(path);
    check_facts(facts_);

    if (sweep_) {
      sweep(report);
    } else {
      report.bands.push_back({{{0, read(facts_, follows_)}}});
    }
    if (report.steps().empty()) {
      throw Failure(fmt::format("`{}` reaches no `choose`: {}", printable(subject_),
                                report.bands.front().points.front().reading.back().why_no_choice));
    }
    if (svg_path_) write_output(*svg_path_, odds_chart(report));
    if (svg_path_ != "-")
      Console::out.write(json_ ? odds_json(report) : odds_table(report, files_, Console::out.painter()));
    return true;
  }

  void open(const std::string& path) {
    compiler_.last_stage = driver::Stage::check;
    compiler_.warnings = false;
    const driver::Compilation checked = compile_or_fail(path, compiler_);
    if (svg_path_) protect_inputs(*svg_path_, checked.files_read);
    try {
      scripts_.emplace_back(checked, compiler_, subject_, agent_);
    } catch (const Failure& failure) {
      throw Failure(old_path_ ? path + ": " + failure.what() : failure.what());
    }
  }

  // A name need be known to only one of the versions.
  void check_facts(const std::vector<Fact>& facts) const {
    const std::vector<Effect> in_old = scripts_.front().effects_of(facts);
    const std::vector<Effect> in_new = scripts_.back().effects_of(facts);
    for (size_t number = 0; number < facts.size(); ++number) {
      const Effect effect = std::min(in_old[number], in_new[number]);
      if (effect == Effect::unknown) throw unknown(facts[number].name);
      if (effect == Effect::unused)
        Console::err.line(printable(fmt::format("note: `{}` does not use `{}`", subject_, facts[number].name)));
    }
  }

  Failure unknown(const std::string& name) const {
    return Failure{fmt::format("there is no {} `{}`{}",
                               name.starts_with("since(") ? "behaviour for" : "key, sense or query", printable(name),
                               suggestion(name, fact_names(scripts_.back().program())))};
  }

  Reading read(const std::vector<Fact>& facts, bool follows) {
    Reading reading;
    for (const OddsScript& script : scripts_) {
      Question question = script.question(facts);
      question.locator = files_.locator();
      question.follows = follows;
      question.samples = samples_.value_or(sweep_ ? default_samples / 5 : default_samples);
      question.horizon = horizon_ ? horizon_->in(&scripts_.back().model()) : default_horizon;
      reading.push_back(measure(question));
    }
    return reading;
  }

  void sweep(OddsReport& report) {
    const size_t equals = sweep_->find('=');
    const std::string name = sweep_->substr(0, equals);
    const OddsScript& script = scripts_.back();
    std::shared_ptr<const model::Type> type = std::make_shared<model::Type>(model::Type{model::TypeKind::time, "time"});
    if (!is_since(name)) {
      const std::optional<Subject> swept = script.subject_of(name);
      if (!swept) throw unknown(name);
      type = model_type_of(vm::image_of(script.program()).tables, swept->path.type);
    }
    const Axis& axis =
        report.axis.emplace(name, *type, equals == std::string::npos ? "" : sweep_->substr(equals + 1), script.model());
    const auto facts_at = [&](double value) {
      std::vector<Fact> facts = facts_;
      std::erase_if(facts, [&](const Fact& fact) { return fact.name == name; });
      facts.push_back({name, axis.setting(value)});
      return facts;
    };
    check_facts({facts_at(axis.low()).back()});
    report.bands = find_bands(axis, [&](double value) { return read(facts_at(value), false); });
    for (Band& band : report.bands) {
      if (!follows_ || !band.is_flat) continue;
      const double middle = axis.between(band.low, band.high).value_or(band.points.front().value);
      band.points = {{middle, read(facts_at(middle), true)}};
    }
  }

  std::optional<std::string> file_;
  std::optional<std::string> name_;
  std::vector<Setting> settings_;
  std::vector<Setting> starts_;
  std::optional<std::string> sweep_;
  bool follows_ = false;
  std::optional<std::string> old_path_;
  std::optional<std::string> svg_path_;
  bool json_ = false;
  std::optional<std::string> agent_;
  std::optional<uint32_t> samples_;
  std::optional<NamedDuration> horizon_;
  driver::Options compiler_;

  std::string path_;
  std::string subject_;
  std::vector<Fact> facts_;
  std::vector<OddsScript> scripts_;
  FileNames files_;
};

const Registration<OddsCommand> odds_command("odds", "Show the chance of each option of a choice, without playing");

}  // namespace
}  // namespace ruse::tools
