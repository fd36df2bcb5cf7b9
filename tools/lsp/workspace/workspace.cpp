#include "tools/lsp/workspace/workspace.h"

#include <algorithm>
#include <set>

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "tools/common/files.h"
#include "tools/lsp/workspace/library_copy.h"
#include "tools/lsp/workspace/uri.h"

namespace ruse::lsp {
namespace {

// The compiler drops one mark. Given this one, it keeps any that the editor counts as a column.
constexpr const char* byte_order_mark = "\xEF\xBB\xBF";

bool file_holds(const std::string& path, const std::string& word) {
  syntax::Sources sources;
  syntax::Diagnostics ignored;
  const std::optional<uint32_t> file = syntax::read_source(sources, path, ignored);
  return file && sources.contents(*file).find(word) != std::string::npos;
}

}  // namespace

std::string Workspace::path_of(const std::string& uri) const {
  if (std::optional<std::string> path = path_of_uri(uri)) return *path;
  std::string name = uri;
  std::replace(name.begin(), name.end(), '/', '_');
  return (roots.empty() ? "" : roots.front()) + '/' + name;
}

void Workspace::open(const std::string& uri, std::string text, int64_t version) {
  const std::string path = path_of(uri);
  documents_[driver::canonical_path(path)] = {uri, path, std::move(text), version, ++revision_};
}

void Workspace::edit(const std::string& uri, const std::optional<Range>& range, const std::string& text,
                     int64_t version) {
  const auto entry = documents_.find(driver::canonical_path(path_of(uri)));
  if (entry == documents_.end()) return;
  Document& document = entry->second;
  const size_t start = range ? offset_in(document.text, range->start) : 0;
  const size_t end = range ? offset_in(document.text, range->end) : document.text.size();
  document.text.replace(start, std::max(start, end) - start, text);
  document.version = version;
  document.revision = ++revision_;
}

void Workspace::close(const std::string& uri) {
  const std::string identity = driver::canonical_path(path_of(uri));
  documents_.erase(identity);
  cache_.erase(identity);
}

const Document* Workspace::document(const std::string& path) const {
  const auto entry = documents_.find(driver::canonical_path(path));
  return entry == documents_.end() ? nullptr : &entry->second;
}

std::vector<Workspace::Stamp> Workspace::stamps_of(const Analysis& analysis) const {
  std::vector<Stamp> stamps;
  for (const std::string& path : analysis.inputs()) {
    const Document* open = document(path);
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
    if (const auto entry = documents_.find(identity); entry != documents_.end()) {
      return byte_order_mark + entry->second.text;
    }
    return std::nullopt;
  };
  return options;
}

std::shared_ptr<Analysis> Workspace::analysis(const std::string& path) {
  Cached& cached = cache_[driver::canonical_path(path)];
  if (cached.analysis && cached.stamps == stamps_of(*cached.analysis)) return cached.analysis;
  cached.analysis = std::make_shared<Analysis>(path, options_with({}));
  cached.stamps = stamps_of(*cached.analysis);
  if (document(path) == nullptr) cached.analysis->skip_lowering();
  return cached.analysis;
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
  for (const auto& [identity, document] : documents_) list(document.path);

  std::set<std::string> folders(roots.begin(), roots.end());
  folders.insert(import_folders.begin(), import_folders.end());
  for (const std::string& folder : folders) {
    std::string ignored;
    for (const std::string& path : driver::find_sources({folder}, ignored).value_or(std::vector<std::string>())) {
      if (driver::is_source_name(path)) list(path);
    }
  }
  return paths;
}

std::vector<std::string> Workspace::paths_with(const std::string& word) const {
  std::vector<std::string> paths = all_paths();
  std::erase_if(paths, [&](const std::string& path) {
    const Document* open = document(path);
    return open != nullptr ? open->text.find(word) == std::string::npos : !file_holds(path, word);
  });
  return paths;
}

std::string Workspace::uri(const Analysis& analysis, uint32_t file) const {
  if (const auto entry = documents_.find(analysis.identity(file)); entry != documents_.end()) return entry->second.uri;
  if (is_library_copy(analysis.identity(file))) write_library_copies();
  return uri_of_path(analysis.path(file));
}

Location Workspace::location(const Analysis& analysis, syntax::Span span) const {
  return {uri(analysis, span.file), analysis.range(span)};
}

}  // namespace ruse::lsp
