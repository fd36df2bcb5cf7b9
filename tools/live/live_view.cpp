#include "tools/live/live_view.h"

#include <fmt/format.h>

#include "tools/common/escape.h"
#include "tools/common/json.h"
#include "tools/common/text.h"
#include "tools/live/frame_page.h"
#include "tools/live/page_server.h"
#include "tools/terminal/console.h"
#include "tools/terminal/interruption.h"
#include "tools/view/film.h"

namespace ruse::tools {
namespace {

class LiveView {
 public:
  explicit LiveView(const Target& target) : target_(target) {}

  void follow_game() {
    Feed& feed = *target_.feed;
    feed.fetch();
    if (!replay_ && feed.tape()->can_be_played()) {
      replay_.emplace(feed.tape(), std::vector<Observer*>{&film_},
                      replay_options_for(target_, lower::Tracing::explain));
      require_source(*replay_);
    }
    if (!replay_ && feed.tape()->is_closed()) throw Failure(std::string(trimmed(feed.ending())));
    if (!replay_ || !ending_.empty()) return;
    film_.shoot(*replay_);
    if (!replay_->problem().empty()) ending_ = "The twin cannot follow the game: " + replay_->problem() + '.';
    if (ending_.empty() && feed.tape()->is_closed()) ending_ = trimmed(feed.ending());
    if (!ending_.empty()) Console::err.line(printable(ending_));
  }

  std::optional<PageServer::Page> find(const std::string& name) {
    if (name.empty()) return PageServer::Page{"text/html", live_frame_page};
    if (name == "status") {
      const Json status{{"game", target_.name}, {"ticks", replay_ ? replay_->steps_played() : 0}, {"ending", ending_}};
      return PageServer::Page{"application/json", json_text(status)};
    }
    if (name == "viewer" && replay_) return PageServer::Page{"text/html", film_.page(target_.name, "")};
    return std::nullopt;
  }

 private:
  const Target& target_;
  Film film_;
  std::optional<Replay> replay_;
  std::string ending_;  // empty while the game goes on
};

}  // namespace

void serve_live_view(const Target& target) {
  const Interruption interruption;
  PageServer server;
  LiveView view(target);
  Console::out.line(fmt::format("Open {} in a browser. Press Ctrl-C to stop.", server.address()));
  Console::out.flush();
  while (!Interruption::requested()) {
    view.follow_game();
    // While the game runs, it is the feed that waits.
    server.serve([&](const std::string& name) { return view.find(name); },
                 std::chrono::milliseconds(target.feed->tape()->is_closed() ? 50 : 0));
  }
}

}  // namespace ruse::tools
