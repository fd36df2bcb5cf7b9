#include "tools/debug/attach.h"

#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>

#include "compiler/driver/files.h"
#include "link/address.h"
#include "link/platform.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

using namespace std::chrono_literals;
using game_link::Address;
using game_link::Kind;

// Longer than a stranger can keep the game's one place, so that one alone is no obstacle.
constexpr auto time_to_answer = 2 * game_link::time_to_greet + 1s;

Address find_game(const std::string& game) {
  std::vector<Address> fitting;
  std::vector<std::string> running;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(game_link::address_folder(), ignored)) {
    if (entry.path().extension() != game_link::address_extension) continue;
    const std::optional<std::string> text = game_link::read_private_file(entry.path().string());
    const std::optional<Address> address = text ? game_link::parse_address(*text) : std::nullopt;
    if (!address) continue;
    if (!game_link::is_process_running(address->process)) {
      std::filesystem::remove(entry.path(), ignored);  // its game has crashed
      continue;
    }
    running.push_back(fmt::format("{} (process {})", address->name, address->process));
    if (game.empty() || game == address->name || game == std::to_string(address->process)) fitting.push_back(*address);
  }
  if (fitting.size() == 1) return fitting.front();
  if (running.empty()) throw Failure("no game of yours is running with a link; a game starts one with ruse_link_start");
  std::sort(running.begin(), running.end());
  throw Failure(
      fmt::format("{}; give the name or the process of one of these: {}",
                  fitting.empty() ? fmt::format("no game `{}` is running", game) : "several games are running",
                  joined(running, ", ")));
}

// A thread of its own drains the socket and renews the hold, so that the game does not drop or outrun a tool that is
// busy compiling or replaying.
class GameFeed final : public Feed {
 public:
  explicit GameFeed(const Address& address)
      : socket_(game_link::Socket::connect(address.port)),
        welcome_(game_link::welcome_for(address.secret)),
        outbox_(game_link::greeting_for(address.secret)) {
    if (!socket_) throw Failure("the game does not listen where it said it would");
    thread_ = std::thread([this] { carry_bytes(); });
  }

  ~GameFeed() override {
    close("");
    thread_.join();
  }

  void await_start() {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, time_to_answer, [&] { return !recorded_.empty() || closing_; }))
      throw Failure("the game does not answer: another tool is attached, or it is not calling ruse_link_update");
    if (recorded_.empty()) throw Failure(*closing_);
  }

  void fetch() override {
    if (tape_->is_closed()) return;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, 5ms, [&] { return !recorded_.empty() || closing_; });
    std::deque<std::string> pieces = std::exchange(recorded_, {});
    std::optional<std::string> closing = closing_;
    waiting_bytes_ = 0;
    lock.unlock();
    try {
      for (std::string& piece : pieces) tape_->append(std::move(piece));
    } catch (const Failure& failure) {
      close(*(closing = failure.what()));
    }
    if (closing) finish(fmt::format("The link is closed: {}.\n", *closing));
  }

  void hold(bool holds) override {
    const std::lock_guard lock(mutex_);
    if (std::exchange(holds_, holds) == holds) return;
    game_link::append_message(outbox_, holds ? Kind::hold : Kind::run);
    send_some();
  }

  void set_key(const game_link::KeyWrite& write) override { request(Kind::set_key, game_link::encode(write)); }

  void reload(driver::Compilation&& compilation) override {
    game_link::Patch patch{{compilation.image.begin(), compilation.image.end()}};
    for (uint32_t file = 0; file < compilation.sources.count(); ++file)
      patch.sources.emplace_back(compilation.sources.name(file), compilation.sources.contents(file));
    request(Kind::reload, game_link::encode(patch));
  }

 private:
  void request(Kind kind, const std::string& bytes) {
    if (bytes.size() > game_link::max_message_size) throw Failure("it is larger than the link's limit of 256 MiB");
    std::unique_lock lock(mutex_);
    game_link::append_message(outbox_, kind, bytes);
    const uint64_t question = ++questions_;
    // The game reads a mebibyte in each frame.
    const auto patience = time_to_answer + std::chrono::milliseconds(bytes.size() >> 13);
    if (!changed_.wait_for(lock, patience, [&] { return answers_ >= question || closing_; }))
      throw Failure("the game has not answered yet; it will do so when it next calls ruse_link_update");
    if (answers_ < question) throw Failure("the link is closed: " + *closing_);
    if (!answer_.empty()) throw Failure(answer_);
  }

  void close(const std::string& reason) {
    const std::lock_guard lock(mutex_);
    if (!closing_) closing_ = reason;
  }

  void carry_bytes() {
    std::string bytes(1 << 16, '\0');
    game_link::Clock::time_point renewed;
    for (bool goes_on = true; goes_on; changed_.notify_all()) {
      socket_.wait(5);
      const ptrdiff_t count = socket_.receive(bytes.data(), bytes.size());
      const std::lock_guard lock(mutex_);
      if (count > 0) hear({bytes.data(), static_cast<size_t>(count)});
      if (count < 0 && !closing_) closing_ = is_welcome_ ? "the game has gone" : "the game does not take its secret";
      if (const auto now = game_link::Clock::now(); holds_ && now - renewed > game_link::hold_lease / 6) {
        game_link::append_message(outbox_, Kind::hold);
        renewed = now;
      }
      send_some();
      goes_on = !closing_;
      if (closing_) socket_ = {};
    }
  }

  // These two are called under the lock.

  void send_some() {
    ptrdiff_t count = 0;
    while (socket_ && sent_ < outbox_.size() && (count = socket_.send(&outbox_[sent_], outbox_.size() - sent_)) > 0)
      sent_ += count;
    if (sent_ == outbox_.size()) outbox_.erase(0, std::exchange(sent_, 0));
  }

  void hear(std::string_view bytes) {
    inbox_.add(bytes);
    for (std::optional<game_link::Message> message; !closing_ && (message = inbox_.take());) {
      if (!is_welcome_) {
        is_welcome_ = message->kind == Kind::welcome && game_link::is_same_secret(message->bytes, welcome_);
        if (!is_welcome_) closing_ = "what answers there is not the game, since it does not know the secret";
      } else if (message->kind == Kind::recording) {
        waiting_bytes_ += message->bytes.size() + sizeof(std::string);
        recorded_.push_back(std::move(message->bytes));
        if (waiting_bytes_ > driver::max_file_bytes) closing_ = "the recording has grown past the limit of 1 GiB";
      } else if (message->kind == Kind::answer) {
        answer_ = std::move(message->bytes);
        ++answers_;
      } else {
        closing_ = message->kind == Kind::farewell ? message->bytes : "the game's message makes no sense";
      }
    }
    if (inbox_.is_garbled() && !closing_) closing_ = "the game's bytes are garbled";
  }

  game_link::Socket socket_;
  const std::string welcome_;
  std::mutex mutex_;  // for all that follows
  std::condition_variable changed_;
  std::string outbox_;
  size_t sent_ = 0;
  game_link::MessageReader inbox_;
  bool is_welcome_ = false, holds_ = false;
  std::deque<std::string> recorded_;
  size_t waiting_bytes_ = 0;
  uint64_t questions_ = 0, answers_ = 0;
  std::string answer_;
  std::optional<std::string> closing_;  // why the link is closed
  std::thread thread_;
};

}  // namespace

Target attach_to_game(const std::string& game, std::optional<std::string> script, const driver::Options& compiler) {
  const Address address = find_game(game);
  auto feed = std::make_unique<GameFeed>(address);
  feed->await_start();
  if (std::error_code ignored; !script && std::filesystem::is_regular_file(address.script, ignored))
    script = address.script;
  return {std::move(feed), address.name, std::move(script), compiler, {"."}};
}

}  // namespace ruse::tools
