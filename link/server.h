// The game's end of the link, over any transport.
#pragma once

#include "link/protocol.h"

namespace ruse::game_link {

class Server {
 public:
  Server(ruse_world* world, const ruse_link_def& def, const ruse_link_transport& transport, std::string secret)
      : world_(world), def_(def), transport_(transport), secret_(std::move(secret)) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Does a bounded amount of work. False while the game should hold.
  bool update(Clock::time_point now) noexcept;
  [[nodiscard]] bool is_attached() const { return peer_ && peer_->is_recorded_for; }

 private:
  struct Peer {
    Clock::time_point greet_by, held_until;
    std::string greeting;
    bool is_recorded_for = false;
    bool is_behind = false;  // part of the recording could not be kept for it
    MessageReader inbox;
    std::string outbox;
    size_t sent = 0;  // of the outbox
  };

  // These give false if the tool is to be dropped.
  bool serve(Clock::time_point now);
  bool hear_greeting(Clock::time_point now);
  bool start_recording();
  bool hear_requests(Clock::time_point now);
  bool obey(const Message& request, Clock::time_point now);
  bool flush();
  bool say_farewell(std::string_view reason);

  std::string reload(Patch patch);
  void record_patch_sources() const;
  static bool on_recorded(void* user, const void* bytes, size_t size) noexcept;
  void drop() noexcept;

  ruse_world* world_;
  ruse_link_def def_;  // without its texts, which belong to the game
  ruse_link_transport transport_;
  std::string secret_;
  std::optional<Peer> peer_;

  // The source of the code that a tool has sent, for the next tool, while the world runs that program.
  decltype(Patch::sources) patch_sources_;
  const ruse_program* patched_ = nullptr;
};

}  // namespace ruse::game_link
