#include "compiler/driver/group_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/driver/parallel.h"
#include "compiler/warnings/names.h"
#include "vm/format/string_numbers.h"

namespace ruse::driver {
namespace {

// Calls `visit` with each string of the record, or each list of them, in the order in which they are stored.
template <class Record, class Visit>
void for_each_list(Record& record, Visit visit) {
  for (auto* list : {&record.linkage.keys, &record.linkage.events, &record.linkage.externs, &record.linkage.timers,
                     &record.strings, &record.files}) {
    visit(*list);
  }
}

class RecordWriter {
 public:
  void add(size_t number) {
    const auto word = static_cast<uint32_t>(number);
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  void add(std::string_view text) {
    add(text.size());
    bytes += text;
  }

  std::string bytes;
};

// The cache has checked that the bytes are as they were written.
class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : bytes_(bytes) {}

  uint32_t number() {
    uint32_t word = 0;
    bytes_.remove_prefix(bytes_.copy(reinterpret_cast<char*>(&word), sizeof word));
    return word;
  }
  std::string text() {
    const uint32_t size = number();
    std::string read(bytes_.substr(0, size));
    bytes_.remove_prefix(read.size());
    return read;
  }

 private:
  std::string_view bytes_;
};

std::string write_record(const GroupRecord& record) {
  RecordWriter out;
  out.add(bytes_of(record.object));
  for_each_list(record, [&](const std::vector<std::string>& list) {
    out.add(list.size());
    for (const std::string& text : list) out.add(text);
  });
  out.add(record.linkage.names.size());
  for (const model::GameName& name : record.linkage.names) {
    out.add(static_cast<size_t>(name.kind));
    out.add(name.full_name);
    out.add(name.short_name);
    out.add(size_t{name.is_private});
  }
  return std::move(out.bytes);
}

GroupRecord read_record(std::string_view bytes) {
  RecordReader in(bytes);
  GroupRecord record;
  in.text().copy(record.object.data(), record.object.size());
  for_each_list(record, [&](std::vector<std::string>& list) {
    list.resize(in.number());
    for (std::string& text : list) text = in.text();
  });
  record.linkage.names.resize(in.number());
  for (model::GameName& name : record.linkage.names)
    name = {static_cast<vm::NameKind>(in.number()), in.text(), in.text(), in.number() != 0, true};
  return record;
}

std::vector<lower::Members> groups_of(const check::Survey& survey, uint32_t size) {
  std::vector<lower::Family> families;
  std::map<uint32_t, size_t> places;
  std::vector<std::string_view> names;
  for (const check::Survey::Agent& agent : survey.agents) {
    const auto [place, is_new] = places.try_emplace(agent.family, families.size());
    if (is_new) families.emplace_back();
    families[place->second].push_back(static_cast<uint32_t>(names.size()));
    names.push_back(agent.full_name);
  }
  return lower::form_groups(families, names, size);
}

// Rising, which is the order that the rows of their declarations have.
std::vector<uint32_t> modules_of(const check::Survey& survey, const lower::Members& members) {
  std::vector<uint32_t> found;
  std::vector<bool> is_found(survey.modules.size());
  const auto add = [&](uint32_t module) {
    if (!is_found[module]) found.push_back(module);
    is_found[module] = true;
  };
  for (const uint32_t member : members) std::ranges::for_each(survey.agents[member].modules, add);
  // It grows meanwhile.
  for (size_t next = 0; next < found.size(); ++next) std::ranges::for_each(survey.modules[found[next]].imports, add);
  std::ranges::sort(found);
  return found;
}

}  // namespace

GroupIndex::GroupIndex(const syntax::Sources& sources, const Options& options, bool finds)
    : reuse{.find_unchanged = [this](const check::Survey& survey) { return find_unchanged(survey); }},
      sources_(sources),
      options_(options),
      finds_(finds),
      cache_(options.cache_folder) {}

bool GroupIndex::suits(const Options& options) {
  const bool needs_all_code = options.keeps_program || options.keeps_ir || options.lowering.tests ||
                              options.index != nullptr || options.outline != nullptr || options.default_instances;
  const bool is_usual = options.stored == nullptr && !options.skips_import && !options.lowering.as_version_1;
  return !options.cache_folder.empty() && options.last_stage == Stage::bytecode && !needs_all_code && is_usual;
}

std::optional<GroupRecord> GroupIndex::read(const Digest& key) const {
  const std::optional<std::string> bytes = finds_ ? cache_.find(key) : std::nullopt;
  if (!bytes) return std::nullopt;
  GroupRecord record = read_record(*bytes);
  for (size_t at = 0; at < record.files.size(); at += 2) {
    const auto file = files_by_name_.find(record.files[at]);
    if (file == files_by_name_.end() || bytes_of(file_digests_[file->second]) != record.files[at + 1])
      return std::nullopt;
  }
  return record;
}

std::vector<bool> GroupIndex::find_unchanged(const check::Survey& survey) {
  groups_ = groups_of(survey, options_.group_size);
  if (groups_.size() < 2) {
    groups_.clear();
    return {};
  }
  for (uint32_t file = 0; file < sources_.count(); ++file) {
    file_digests_.push_back(digest_of(sources_.contents(file)));
    files_by_name_.emplace(sources_.name(file), file);
  }
  std::vector<std::string> module_digests;
  module_digests.reserve(survey.modules.size());
  for (const check::Survey::Module& module : survey.modules) {
    const std::string text = bytes_of(file_digests_[module.file]) + sources_.name(module.file) + '\n' + module.context;
    module_digests.push_back(bytes_of(digest_of(text)));
  }
  // A new option stops this from compiling, and so cannot be left out of the key.
  const auto& [tracing, tests, stand_ins, source_text, as_version_1] = options_.lowering;
  std::string common = fmt::format("record {} {} {} {} {} {} {} {}\n", static_cast<int>(tracing), tests, stand_ins,
                                   source_text, as_version_1, options_.optimise, survey.event_count, sources_.name(0));
  for (const uint32_t module : survey.team_modules) common += module_digests[module];

  modules_.resize(groups_.size());
  keys_.resize(groups_.size());
  records_.resize(groups_.size());
  for_each_in_parallel(groups_.size(), [&](size_t group) {
    modules_[group] = modules_of(survey, groups_[group]);
    if (modules_[group].back() + 1 == survey.modules.size()) return;
    std::string inputs = fmt::format("{}\n{} {}\n", common, groups_[group].size(), modules_[group].size());
    for (const uint32_t member : groups_[group])
      inputs += survey.agents[member].full_name + '\n' + survey.agents[member].cells;
    for (const uint32_t module : modules_[group]) inputs += module_digests[module];
    records_[group] = read(keys_[group].emplace(Cache::key_for(std::move(inputs))));
  });

  // A group that will get a record needs all of its modules checked. Any other needs at least its members' own.
  std::vector<bool> is_unchanged(survey.modules.size());
  for (size_t group = 0; group < groups_.size(); ++group) {
    for (size_t at = 0; records_[group] && at < modules_[group].size(); ++at) is_unchanged[modules_[group][at]] = true;
  }
  for (size_t group = 0; group < groups_.size(); ++group) {
    if (records_[group]) continue;
    for (const uint32_t member : groups_[group]) is_unchanged[survey.agents[member].modules[0]] = false;
    for (size_t at = 0; keys_[group] && at < modules_[group].size(); ++at) is_unchanged[modules_[group][at]] = false;
  }
  return is_unchanged;
}

bool GroupIndex::has_clashing_strings(const model::Program& program) const {
  std::unordered_map<uint32_t, std::string_view> by_number;
  const auto clashes = [&](std::string_view text) {
    return by_number.try_emplace(vm::hashed_number(text.data(), text.size()), text).first->second != text;
  };
  return std::ranges::any_of(program.strings, clashes) || std::ranges::any_of(records_, [&](const auto& record) {
           return record && std::ranges::any_of(record->strings, clashes);
         });
}

bool GroupIndex::conclude(const Compilation& checked) {
  may_store_ = checked.program && checked.succeeded() && !reuse.needs_whole && !has_clashing_strings(*checked.program);
  // The event's handler may be in code that was left out.
  const auto is_unsure = [](const syntax::Diagnostic& each) { return each.name == warnings::never_handled; };
  return !has_found_any() || (may_store_ && std::ranges::none_of(checked.diagnostics.all(), is_unsure));
}

bool GroupIndex::has_found_any() const {
  return std::ranges::any_of(records_, [](const std::optional<GroupRecord>& record) { return record.has_value(); });
}

void GroupIndex::store(size_t number, const lower::Group& group, const Digest& object,
                       const model::Program& program) const {
  if (!keys_[number] || !may_store_) return;
  GroupRecord record{object, group.linkage};
  std::vector<uint32_t> strings;
  for (const uint32_t module : modules_[number])
    strings.insert(strings.end(), reuse.strings[module].begin(), reuse.strings[module].end());
  std::ranges::sort(strings);
  strings.erase(std::unique(strings.begin(), strings.end()), strings.end());
  for (const uint32_t string : strings) record.strings.push_back(program.strings[string]);
  for (const uint32_t file : group.files)
    record.files.insert(record.files.end(), {sources_.name(file), bytes_of(file_digests_[file])});
  cache_.store(*keys_[number], write_record(record));
}

}  // namespace ruse::driver
