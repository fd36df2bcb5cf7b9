// Events that are posted, and that nothing listens for.
#include <fmt/format.h>

#include "compiler/warnings/survey.h"

namespace ruse::warnings {
namespace {

std::unordered_set<const Event*> handled_events(const Subject& subject) {
  std::unordered_set<const Event*> handled;
  const auto add = [&](const Pattern& pattern) { handled.insert(pattern.events.begin(), pattern.events.end()); };
  for (const Behaviour* behaviour : subject.all_behaviours) {
    for_each_clause(*behaviour, [&](const Clause& clause) { add(clause.pattern); });
    for_each_body(*behaviour, [&](const Block& body) {
      for_each_statement(body, [&](const Statement& statement) {
        if (const auto* wait = std::get_if<WaitOn>(&statement.node)) add(wait->pattern);
      });
    });
  }
  return handled;
}

}  // namespace

// A test may well send an event to show that it is ignored, so tests are left alone.
void find_unhandled_events(Survey& survey) {
  const Subject& subject = survey.subject;
  if (subject.is_library) return;
  std::vector<const Statement*> posts;
  Span text;
  const auto collect = [&](const Block& body) {
    for_each_statement(body, [&](const Statement& statement) {
      const auto* post = std::get_if<Post>(&statement.node);
      // An event from another file may be meant for an agent in a file that this one does not import.
      if (!post || !is_within(statement.span, text)) return;
      if ((!post->target && !post->to_team) || post->event->span.file == statement.span.file)
        posts.push_back(&statement);
    });
  };
  for (const Block* body : subject.bodies) {
    text = subject.texts.at(body);
    collect(*body);
  }
  for (const Behaviour* behaviour : subject.behaviours) {
    text = subject.texts.at(behaviour);
    for_each_body(*behaviour, collect);
  }
  if (posts.empty()) return;

  const std::unordered_set<const Event*> handled = handled_events(subject);
  for (const Statement* statement : posts) {
    const Post& post = std::get<Post>(statement->node);
    if (handled.contains(post.event)) continue;
    survey
        .warn(statement->span, never_handled,
              fmt::format("`{}` is {}, but nothing handles it", post.event->name,
                          post.target || post.to_team ? "sent" : "raised"))
        .with_help(fmt::format("add `on {0} -> ...` to a state, `interrupt {0} {{ ... }}` to a goal, or `wait on {0}`",
                               post.event->name));
  }
}

}  // namespace ruse::warnings
