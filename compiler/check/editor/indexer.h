// Notes what the checker finds out, for the editor's index. Without an index it does nothing.
#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/check/index.h"
#include "compiler/check/state/reporter.h"
#include "compiler/check/state/symbols.h"

namespace ruse::check {

struct Local;

class Indexer {
 public:
  Indexer(Index* index, const Reporter& report) : index_(index), report_(report) {}

  bool is_on() const { return index_ != nullptr && report_.is_first_reading(); }

  // A definition is known by the span of its name, and may be referred to before it is recorded.
  void refer(Span use, Span definition) {
    if (is_on()) uses_.emplace_back(use, definition);
  }
  void note_type(Span span, const Type* type) {
    if (is_on() && type) index_->expressions.push_back({span, number(type)});
  }
  void note_expectation(Span span, const Type* type) {
    if (is_on() && type) index_->expectations.push_back({span, number(type)});
  }
  void note_share(Span span, float share) {
    if (is_on()) index_->shares.push_back({span, share});
  }
  void note_spreadsheet(IndexedSpreadsheet sheet) {
    if (is_on()) index_->spreadsheets.push_back(std::move(sheet));
  }
  void define_local(const Local& local, Span scope);
  void define_module(const Module& module);
  void finish();

 private:
  uint32_t number(const Type* type);
  uint32_t define(Definition definition, uint32_t parent = no_entry);
  uint32_t find(Span name) const;
  void define_symbol(const Symbol& symbol);
  void define_fields(const Symbol& symbol, syntax::List<syntax::Field> fields, DefinitionKind kind, uint32_t parent);
  void define_members(const Symbol& symbol, const syntax::EnumDecl& written, uint32_t parent);
  void define_states(syntax::List<const syntax::Clause*> clauses, Span layer, uint32_t parent);
  void link_bases();

  Index* index_;
  const Reporter& report_;
  std::vector<std::pair<Span, Span>> uses_;
  std::vector<const Symbol*> symbols_;
  std::unordered_map<uint64_t, uint32_t> definitions_;
  std::unordered_map<const Type*, uint32_t> types_;
};

}  // namespace ruse::check
