// The files that the editor has open, the folders around them, and an analysis of each that is kept up to date.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/files.h"
#include "tools/lsp/workspace/analysis.h"

namespace ruse::lsp {

// A file may be open under several URIs, as through a link. Each is a document, with its own text and diagnostics.
struct Document {
  std::string uri;
  std::string path;
  std::string identity;  // one name for the file, however it was reached
  std::string text;
  int64_t version = 0;
  int64_t revision = 0;  // the workspace's count of changes, when this last changed
};

// By a file's identity, what to read in its place.
using Substitutes = std::map<std::string, std::string>;

class Workspace {
 public:
  std::vector<std::string> roots;
  std::vector<std::string> import_folders;  // absolute

  // A document that is not a file is taken to lie in the first root.
  std::string path_of(const std::string& uri) const;

  void open(const std::string& uri, std::string text, int64_t version);
  // Without a range, the text takes the place of the whole.
  void edit(const std::string& uri, const std::optional<Range>& range, const std::string& text, int64_t version);
  void close(const std::string& uri);
  // Null if it is not open. Another spelling of an open document's URI finds it too.
  const Document* document(const std::string& uri) const;
  // By URI.
  const std::map<std::string, Document>& documents() const { return documents_; }

  // The same object for as long as none of the files that it rests on changes, in the editor or on the disk.
  std::shared_ptr<Analysis> analysis(const std::string& path);
  std::shared_ptr<Analysis> analysis(const Document& document);
  // It has the errors, but no warnings.
  Analysis trial_analysis(const std::string& path, const Substitutes& substitutes) const;

  // Whether the file is open under two URIs, with different texts.
  bool is_in_conflict(const std::string& identity) const;

  // The open documents, and the sources in the roots, in the open documents' projects and in the import folders.
  std::vector<std::string> all_paths() const;
  // Those whose text holds any of the words.
  std::vector<std::string> paths_with(const std::vector<std::string>& words) const;

  // As the editor spells it, if the file is open.
  std::string uri(const Analysis& analysis, uint32_t file) const;
  Location location(const Analysis& analysis, syntax::Span span) const;

 private:
  // Differs whenever a file's text may.
  struct Stamp {
    int64_t revision = 0;   // of an open document
    tools::FileStamp file;  // of any other

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  struct Cached {
    std::shared_ptr<Analysis> analysis;
    std::vector<Stamp> stamps;
  };

  // Of a file's documents, the one that changed last. That is the one that other files import.
  const Document* latest_document(const std::string& identity) const;
  std::shared_ptr<Analysis> refresh(Cached& cached, const std::string& path, const Document* document);
  std::vector<Stamp> stamps_of(const Analysis& analysis, const Document* main) const;
  driver::Options options_with(const Substitutes& substitutes) const;

  std::map<std::string, Document> documents_;
  std::multimap<std::string, const Document*> by_identity_;
  std::map<std::string, Cached> cache_;  // by a document's URI, or a closed file's identity
  int64_t revision_ = 0;
};

}  // namespace ruse::lsp
