#include "tools/lsp/workspace/workspace.h"

#include <algorithm>
#include <set>

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/files.h"
#include "tools/lsp/workspace/library_copy.h"
#include "tools/lsp/workspace/uri.h"

namespace ruse::lsp {
namespace {

// The compiler drops one mark. Given this one, it keeps any that the editor counts as a column.
constexpr const char* byte_order_mark = "\xEF\xBB\xBF";

bool text_holds(std::string_view text, const std::vector<std::string>& words) {
  const std::string normal = syntax::to_nfc(text);
  return std::ranges::any_of(words, [&](const std::string& word) { return normal.find(word) != std::string::npos; });
}

bool file_holds(const std::string& path, const std::vector<std::string>& words) {
  syntax::Sources sources;
  syntax::Diagnostics ignored;
  const std::optional<uint32_t> file = syntax::read_source(sources, path, ignored);
  return file && text_holds(sources.contents(*file), words);
}

}  // namespace

std::string Workspace::path_of(const std::string& uri) const {
  if (std::optional<std::string> path = path_of_uri(uri)) return *path;
  std::string name = uri;
  std::replace(name.begin(), name.end(), '/', '_');
  return (roots.empty() ? "" : roots.front()) + '/' + name;
}

void Workspace::open(const std::string& uri, std::string text, int64_t version) {
  if (documents_.contains(uri)) close(uri);
  const std::string path = path_of(uri);
  const Document& document =
      documents_[uri] = {uri, path, driver::canonical_path(path), std::move(text), version, ++revision_};
  by_identity_.emplace(document.identity, &document);
  cache_.erase(document.identity);
}

void Workspace::edit(const std::string& uri, const std::optional<Range>& range, const std::string& text,
                     int64_t version) {
  const Document* found = document(uri);
  if (found == nullptr) return;
  Document& edited = documents_.at(found->uri);
  const size_t start = range ? offset_in(edited.text, range->start) : 0;
  const size_t end = range ? offset_in(edited.text, range->end) : edited.text.size();
  edited.text.replace(start, std::max(start, end) - start, text);
  edited.version = version;
  edited.revision = ++revision_;
}

void Workspace::close(const std::string& uri) {
  const Document* closed = document(uri);
  if (closed == nullptr) return;
  std::erase_if(by_identity_, [&](const auto& entry) { return entry.second == closed; });
  cache_.erase(closed->uri);
  documents_.erase(documents_.find(closed->uri));
}

const Document* Workspace::document(const std::string& uri) const {
  if (const auto entry = documents_.find(uri); entry != documents_.end()) return &entry->second;
  const std::string path = path_of(uri);
  const auto entry = std::ranges::find_if(documents_, [&](const auto& other) { return other.second.path == path; });
  return entry == documents_.end() ? nullptr : &entry->second;
}

const Document* Workspace::latest_document(const std::string& identity) const {
  const auto [first, last] = by_identity_.equal_range(identity);
  const auto latest =
      std::ranges::max_element(first, last, {}, [](const auto& entry) { return entry.second->revision; });
  return latest == last ? nullptr : latest->second;
}

bool Workspace::is_in_conflict(const std::string& identity) const {
  const auto [first, last] = by_identity_.equal_range(identity);
  return std::adjacent_find(first, last,
                            [](const auto& a, const auto& b) { return a.second->text != b.second->text; }) != last;
}

std::vector<Workspace::Stamp> Workspace::stamps_of(const Analysis& analysis, const Document* main) const {
  std::vector<Stamp> stamps;
  for (const std::string& path : analysis.inputs()) {
    const std::string identity = driver::canonical_path(path);
    const Document* open = main != nullptr && main->identity == identity ? main : latest_document(identity);
    stamps.push_back(open != nullptr ? Stamp{.revision = open->revision} : Stamp{.file = tools::stamp_of(path)});
  }
  return stamps;
}

driver::Options Workspace::options_with(const Substitutes& substitutes) const {
  driver::Options options;
  options.import_folders = import_folders;
  options.overlay = [this, substitutes](const std::string& path) -> std::optional<std::string> {
    const std::string identity = driver::canonical_path(path);
    if (const auto entry = substitutes.find(identity); entry != substitutes.end())
      return byte_order_mark + entry->second;
    if (const Document* open = latest_document(identity)) return byte_order_mark + open->text;
    return std::nullopt;
  };
  return options;
}

std::shared_ptr<Analysis> Workspace::refresh(Cached& cached, const std::string& path, const Document* document) {
  if (cached.analysis && cached.stamps == stamps_of(*cached.analysis, document)) return cached.analysis;
  if (document != nullptr) {
    cached.analysis =
        std::make_shared<Analysis>(path, options_with({{document->identity, document->text}}), document->uri);
  } else {
    cached.analysis = std::make_shared<Analysis>(path, options_with({}));
    cached.analysis->skip_lowering();
  }
  cached.stamps = stamps_of(*cached.analysis, document);
  return cached.analysis;
}

std::shared_ptr<Analysis> Workspace::analysis(const std::string& path) {
  const std::string identity = driver::canonical_path(path);
  const Document* open = latest_document(identity);
  return open != nullptr ? analysis(*open) : refresh(cache_[identity], path, nullptr);
}

std::shared_ptr<Analysis> Workspace::analysis(const Document& document) {
  return refresh(cache_[document.uri], document.path, &document);
}

Analysis Workspace::trial_analysis(const std::string& path, const Substitutes& substitutes) const {
  driver::Options options = options_with(substitutes);
  options.warnings = false;
  return {path, options};
}

std::vector<std::string> Workspace::all_paths() const {
  std::vector<std::string> paths;
  std::set<std::string> listed;
  const auto list = [&](const std::string& path) {
    if (listed.insert(driver::canonical_path(path)).second) paths.push_back(path);
  };
  for (const auto& [uri, document] : documents_) list(document.path);

  std::set<std::string> folders(roots.begin(), roots.end());
  folders.insert(import_folders.begin(), import_folders.end());
  const driver::Options options = options_with({});
  for (const auto& [uri, document] : documents_) {
    driver::Compilation ignored;
    const std::optional<driver::Project> project = driver::find_project(document.path, ignored, options);
    if (!project) continue;
    folders.insert(project->folder);
    folders.insert(project->import_folders.begin(), project->import_folders.end());
  }
  for (const std::string& folder : folders) {
    std::string ignored;
    for (const std::string& path : driver::find_sources({folder}, ignored).value_or(std::vector<std::string>())) {
      if (driver::is_source_name(path)) list(path);
    }
  }
  return paths;
}

std::vector<std::string> Workspace::paths_with(const std::vector<std::string>& words) const {
  std::vector<std::string> paths = all_paths();
  std::erase_if(paths, [&](const std::string& path) {
    const Document* open = latest_document(driver::canonical_path(path));
    return open != nullptr ? !text_holds(open->text, words) : !file_holds(path, words);
  });
  return paths;
}

std::string Workspace::uri(const Analysis& analysis, uint32_t file) const {
  if (file == main_file && !analysis.uri().empty()) return analysis.uri();
  if (const Document* open = latest_document(analysis.identity(file))) return open->uri;
  if (is_library_copy(analysis.identity(file))) write_library_copies();
  return uri_of_path(analysis.path(file));
}

Location Workspace::location(const Analysis& analysis, syntax::Span span) const {
  return {uri(analysis, span.file), analysis.range(span)};
}

}  // namespace ruse::lsp
