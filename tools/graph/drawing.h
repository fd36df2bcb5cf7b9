// Draws behaviours, each once, with edges to what they run.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "tools/graph/dot.h"
#include "tools/graph/outline.h"

namespace ruse::tools {

class Drawing {
 public:
  Drawing(const syntax::Sources& sources, const check::Index& index, uint32_t depth)
      : sources_(sources), words_(sources, index), most_depth_(depth) {}

  void agent(const model::Agent& agent);
  void behaviour(const model::Behaviour& behaviour) { draw(behaviour); }
  std::string finish();

 private:
  using Spot = Dot::Spot;
  static constexpr const char* weight_edge = R"(color="#c98a00", fontcolor="#7a5400")";

  // An edge to a behaviour that is drawn later, outside any cluster.
  struct Link {
    Spot from;
    const model::Behaviour* to;
    std::vector<std::string> label;
    std::string style;
    uint32_t depth;
  };

  Spot draw(const model::Behaviour& behaviour);
  std::vector<std::string> facts_of(const model::Behaviour& behaviour) const;
  // "from Battle", for a member of the variant that is being drawn, if it is a base's. Otherwise it is empty.
  std::string origin(syntax::Span member) const;
  std::string with_origin(const std::string& text, syntax::Span member) const;
  bool is_opened(const model::Step& step) const;
  void step(const Spot& from, const model::Step& step, std::vector<std::string> label, std::string_view style = {});
  // If the block is a member of a variant, or holds them, each edge says where it is `from`.
  void body(const Spot& from, const model::Block& block, bool has_origins = false);
  void choice(const Spot& from, const model::Choose& choose, const std::vector<std::string>& label);
  Spot fork_of(const model::Choose& choose);
  void clauses(const Spot& from, const model::Members& members);
  void subtree(const Spot& from, const model::RunSubtree& call, const std::vector<std::string>& label);

  // machines.cpp
  using States = std::map<const model::State*, Spot>;
  using Ends = std::map<model::Target::Kind, Spot>;
  Spot machine(const model::Behaviour& behaviour);
  Spot layer(const model::Layer& layer);
  Spot state(const model::State& state);
  void transition(const Spot& from, const model::Clause& clause, const States& states, Ends& ends,
                  std::string_view style);
  std::vector<std::string> handlers_of(const model::Members& members) const;

  const syntax::Sources& sources_;
  Outliner words_;
  Dot dot_;
  uint32_t most_depth_;
  uint32_t depth_ = 0;
  std::span<const model::Ancestor> lineage_;  // of what is being drawn
  std::deque<Link> links_;
  std::map<const model::Behaviour*, Spot> drawn_;
  std::map<const model::Subtree*, Spot> subtrees_;
};

}  // namespace ruse::tools
