// It reads the syntax trees, so that it works while the program has errors, and for a behaviour that nothing runs.
#include "tools/lsp/features/written_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/syntax/parse.h"
#include "tools/common/files.h"
#include "tools/common/text.h"

namespace ruse::lsp {
namespace {

using syntax::ClauseKind;

class VariantWriter {
 public:
  VariantWriter(const Analysis& analysis, const check::Definition& variant) : analysis_(analysis), variant_(variant) {}

  std::string write() {
    std::vector<Ancestor> lineage;
    for (const check::Definition* each = &variant_; each != nullptr; each = analysis_.definition(each->base)) {
      const std::vector<const syntax::Decl*>& all = tree_of(each->span.file).declarations;
      const auto found = std::ranges::find(all, each->span, [](const syntax::Decl* one) { return one->name.span; });
      if (found != all.end()) lineage.insert(lineage.begin(), {each, *found});
    }
    text_ = variant_.signature + " {\n";
    if (variant_.kind == check::DefinitionKind::agent) {
      write_agent(lineage);
    } else {
      write_behaviour(lineage);
    }
    return text_ + "}";
  }

 private:
  struct Ancestor {
    const check::Definition* definition;
    const syntax::Decl* declaration;
  };

  // What one ancestor says of a behaviour, a state or a layer. A list of them starts with the first base's.
  struct Part {
    const check::Definition* author;
    syntax::List<const syntax::Clause*> clauses;
  };
  using Parts = std::vector<Part>;

  struct Line {
    std::string text;
    std::string origin;  // empty for the variant's own
  };

  // Items that keep the place of the first with their name, and have the value of the last.
  template <class Name, class Item>
  struct ByName {
    std::vector<Item> items;
    std::map<Name, size_t> places;

    Item& operator[](const Name& name) {
      const auto [place, is_new] = places.try_emplace(name, items.size());
      return is_new ? items.emplace_back() : items[place->second];
    }
  };

  const syntax::Tree& tree_of(uint32_t file) {
    std::unique_ptr<syntax::Tree>& tree = trees_[file];
    syntax::Diagnostics known_already;
    if (!tree) tree = syntax::parse(analysis_.sources(), file, known_already);
    return *tree;
  }

  // On one line, and without its last block if it is long.
  std::string quote(syntax::Span span) {
    constexpr size_t longest = 64;
    const syntax::Tree& tree = tree_of(span.file);
    std::string whole = syntax::spelling(tree, span);
    if (whole.size() <= longest || !whole.ends_with('}')) return whole;
    auto token = std::ranges::lower_bound(tree.tokens, span.end, {}, &syntax::Token::begin);
    for (int depth = 0; token != tree.tokens.begin() && (--token)->begin > span.begin;) {
      if (tree.text_of(*token) == "}") ++depth;
      if (tree.text_of(*token) == "{" && --depth == 0)
        return syntax::spelling(tree, {span.file, span.begin, token->end}) + " ... }";
    }
    return whole;
  }

  std::string origin(const check::Definition* author) const { return author == &variant_ ? "" : author->name; }

  void add(const Line& line) {
    text_ += std::string(2 * depth_, ' ') + line.text + (line.origin.empty() ? "" : "  // from " + line.origin) + '\n';
  }

  void write_agent(const std::vector<Ancestor>& lineage) {
    const check::Index& index = analysis_.index();
    ByName<uint32_t, Line> values;
    for (const auto& [author, declaration] : lineage) {
      for (const check::IndexedCell& cell : index.cells) {
        if (analysis_.definition(cell.agent) != author) continue;
        const std::string_view value = analysis_.sources().text(cell.span);
        values[cell.key] = {
            fmt::format("{} = {}", analysis_.definition(cell.key)->name,
                        tools::trimmed(value.substr(0, value.find_first_of("\r\n")))),
            (author == &variant_ ? "" : author->name + ", in ") + tools::file_name_of(analysis_.path(cell.span.file))};
      }
      for (const syntax::StartingValue& value : declaration->to<syntax::AgentDecl>().values) {
        const uint32_t key = index.definition_at(value.span.file, value.key.span.end);
        if (key != check::no_entry) values[key] = {quote(value.span), origin(author)};
      }
    }
    for (const Line& line : values.items) add(line);
    for (const auto& [author, declaration] : lineage) {
      for (const syntax::RunLine& line : declaration->to<syntax::AgentDecl>().runs)
        add({quote(line.span), origin(author)});
    }
    for (const auto& [author, declaration] : lineage) {
      for (const syntax::ReplaceLine& line : declaration->to<syntax::AgentDecl>().replacements)
        add({quote(line.span), origin(author)});
    }
  }

  void write_behaviour(const std::vector<Ancestor>& lineage) {
    Parts parts;
    ByName<std::string_view, Line> settings;
    for (const auto& [author, declaration] : lineage) {
      const auto& written = declaration->to<syntax::BehaviourDecl>();
      parts.push_back({author, written.clauses});
      if (!written.parameters.empty())
        settings["takes"] = {"takes " + quote(join(written.parameters.front().span, written.parameters.back().span)),
                             origin(author)};
      for (const auto& [word, value] :
           {std::pair{"every ", written.period}, {"within ", written.within}, {"cooldown ", written.cooldown}}) {
        if (value != nullptr) settings[word] = {word + quote(value->span), origin(author)};
      }
    }
    // Its own are in its first line.
    for (const Line& line : settings.items) {
      if (!line.origin.empty()) add({fmt::format("// {}, from {}", line.text, line.origin), ""});
    }
    write_members(parts);
  }

  void write_members(const Parts& parts) {
    const Parts own_first(parts.rbegin(), parts.rend());
    write_variables(parts);
    write_clauses(parts, {ClauseKind::enter});
    write_latest(own_first, ClauseKind::activate);
    write_clauses(parts, {ClauseKind::component});
    write_layer(parts);
    write_clauses(parts, {ClauseKind::update});
    write_clauses(own_first, {ClauseKind::subtree});
    write_latest(own_first, ClauseKind::idle);
    write_clauses(own_first, {ClauseKind::on, ClauseKind::interrupt, ClauseKind::transition});
    write_clauses(own_first, {ClauseKind::exit});
    write_states(parts);
  }

  void write_clauses(const Parts& parts, std::initializer_list<ClauseKind> kinds) {
    for (const Part& part : parts) {
      for (const syntax::Clause* clause : part.clauses) {
        if (std::ranges::count(kinds, clause->kind) != 0) add({quote(clause->span), origin(part.author)});
      }
    }
  }

  void write_latest(const Parts& own_first, ClauseKind kind) {
    const auto has_one = [&](const Part& part) {
      return std::ranges::count(part.clauses, kind, &syntax::Clause::kind) != 0;
    };
    if (const auto part = std::ranges::find_if(own_first, has_one); part != own_first.end())
      write_clauses({*part}, {kind});
  }

  void write_variables(const Parts& parts) {
    ByName<std::string_view, Line> variables;
    for (const Part& part : parts) {
      for (const syntax::Clause* clause : part.clauses) {
        if (const auto* declared = clause->as<syntax::VariableClause>())
          variables[declared->variable->name.text] = {quote(clause->span), origin(part.author)};
      }
    }
    for (const Line& line : variables.items) add(line);
  }

  void write_layer(const Parts& parts) {
    Parts layers;
    bool resumes = false;
    for (const Part& part : parts) {
      for (const syntax::Clause* clause : part.clauses) {
        const auto* layer = clause->as<syntax::LayerClause>();
        if (layer != nullptr) layers.push_back({part.author, layer->clauses});
        resumes = resumes || (layer != nullptr && layer->resume);
      }
    }
    if (!layers.empty()) write_block(resumes ? "layer resume" : "layer", layers);
  }

  void write_states(const Parts& parts) {
    ByName<std::string_view, std::pair<std::string, Parts>> states;
    for (const Part& part : parts) {
      for (const syntax::Clause* clause : part.clauses) {
        const auto* state = clause->as<syntax::StateClause>();
        if (state == nullptr) continue;
        auto& [head, its_parts] = states[state->name.text];
        head = fmt::format("state {}", state->name.text);
        if (!state->base) its_parts.clear();
        its_parts.push_back({part.author, state->clauses});
      }
    }
    for (const auto& [head, its_parts] : states.items) write_block(head, its_parts);
  }

  // One that is wholly a base's takes a single line.
  void write_block(const std::string& head, const Parts& parts) {
    if (parts.size() == 1 && parts[0].author != &variant_) return add({head + " { ... }", origin(parts[0].author)});
    add({head + " {", ""});
    ++depth_;
    write_members(parts);
    --depth_;
    add({"}", ""});
  }

  const Analysis& analysis_;
  const check::Definition& variant_;
  std::map<uint32_t, std::unique_ptr<syntax::Tree>> trees_;  // by file
  std::string text_;
  size_t depth_ = 1;
};

}  // namespace

std::string written_out(const Analysis& analysis, const check::Definition& variant) {
  return VariantWriter(analysis, variant).write();
}

}  // namespace ruse::lsp
