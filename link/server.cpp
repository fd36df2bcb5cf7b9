#include "link/server.h"

#include <algorithm>
#include <array>
#include <exception>

namespace ruse::game_link {
namespace {

// With these, a tool that floods the game costs it a bounded time in each frame.
constexpr int most_reads_a_frame = 64;
constexpr int most_requests_a_frame = 16;
constexpr int most_sends_a_frame = 16;

// The hash reads the whole world, and serves only to notice that the tool's twin has gone astray.
constexpr uint32_t link_hash_period = 16;

}  // namespace

Server::~Server() {
  if (!peer_) return;
  // The tool then sees a recording that is complete.
  if (std::exchange(peer_->is_recorded_for, false)) ruse_recording_stop(world_);
  flush();
  drop();
}

bool Server::update(Clock::time_point now) noexcept {
  if (patched_ != ruse_world_program(world_)) patched_ = nullptr;
  if (!peer_ && transport_.accept(transport_.user)) peer_ = Peer{.greet_by = now + time_to_greet};
  if (!peer_) return true;
  bool stays = false;
  try {
    stays = serve(now);
  } catch (const std::exception&) {
    stays = false;  // memory has run out, and the game needs it more than the tool does
  }
  if (!stays) drop();
  return !peer_ || now >= peer_->held_until;
}

bool Server::serve(Clock::time_point now) {
  if (!peer_->is_recorded_for && !hear_greeting(now)) return false;
  if (!peer_->is_recorded_for) return true;
  if (peer_->is_behind || peer_->outbox.size() - peer_->sent > def_.max_backlog)
    return say_farewell("the tool fell too far behind the game");
  return hear_requests(now) && flush();
}

// A stranger is told nothing, and no byte of its is read but those that would be the greeting.
bool Server::hear_greeting(Clock::time_point now) {
  const std::string wanted = greeting_for(secret_);
  std::string more(wanted.size() - peer_->greeting.size(), '\0');
  const ptrdiff_t count = transport_.receive(transport_.user, more.data(), more.size());
  if (count < 0) return false;
  peer_->greeting.append(more, 0, count);
  if (peer_->greeting.size() < wanted.size()) return now < peer_->greet_by;
  return is_same_secret(peer_->greeting, wanted) && start_recording();
}

bool Server::start_recording() {
  append_message(peer_->outbox, Kind::welcome, welcome_for(secret_));
  ruse_recording_def recording = ruse_recording_def_default();
  recording.write = on_recorded;
  recording.user = this;
  recording.hash_period = link_hash_period;
  if (ruse_recording_start(world_, &recording) != RUSE_OK)
    return say_farewell(peer_->is_behind ? "the world is larger than the link's `max_backlog`"
                                         : ruse_world_error(world_));
  peer_->is_recorded_for = true;
  // Of two files with one name the first counts, and the game does not know the source of a tool's code.
  record_patch_sources();
  if (def_.on_attach != nullptr) def_.on_attach(def_.user, world_);
  return true;
}

bool Server::hear_requests(Clock::time_point now) {
  std::array<char, 16384> bytes;
  for (int reads = 0, requests = 0; reads < most_reads_a_frame && requests < most_requests_a_frame;) {
    if (const std::optional<Message> request = peer_->inbox.take()) {
      if (!obey(*request, now)) return say_farewell("the tool's request makes no sense");
      requests += request->kind == Kind::reload ? most_requests_a_frame : 1;
      continue;
    }
    if (peer_->inbox.is_garbled()) return say_farewell("the tool's bytes are garbled");
    const ptrdiff_t count = transport_.receive(transport_.user, bytes.data(), bytes.size());
    if (count <= 0) return count == 0;
    peer_->inbox.add({bytes.data(), static_cast<size_t>(count)});
    ++reads;
  }
  return true;
}

bool Server::obey(const Message& request, Clock::time_point now) {
  switch (request.kind) {
    case Kind::hold: peer_->held_until = now + hold_lease; return true;
    case Kind::run: peer_->held_until = {}; return true;
    case Kind::set_key: {
      const std::optional<KeyWrite> write = decode_key_write(request.bytes);
      if (write) append_message(peer_->outbox, Kind::answer, carry_out(world_, *write));
      return write.has_value();
    }
    case Kind::reload: {
      std::optional<Patch> patch = decode_patch(request.bytes);
      if (!patch) return false;
      const std::string refusal = reload(std::move(*patch));
      append_message(peer_->outbox, Kind::answer, refusal);
      return true;
    }
    default: return false;
  }
}

std::string Server::reload(Patch patch) {
  if (def_.on_reload == nullptr) return "the game takes no new code, since its link has no `on_reload`";
  ruse_program* verified = nullptr;
  ruse_error error;
  if (ruse_program_load(patch.bytecode.data(), patch.bytecode.size(), nullptr, &verified, &error) != RUSE_OK)
    return error.message;
  ruse_program_destroy(verified);
  if (const char* refusal = def_.on_reload(def_.user, patch.bytecode.data(), patch.bytecode.size()))
    return *refusal != '\0' ? refusal : "the game refuses it";
  patch_sources_ = std::move(patch.sources);
  patched_ = ruse_world_program(world_);
  record_patch_sources();
  return "";
}

void Server::record_patch_sources() const {
  if (patched_ == nullptr) return;
  for (const auto& [name, text] : patch_sources_)
    ruse_recording_add_source(world_, name.c_str(), text.data(), text.size());
}

bool Server::on_recorded(void* user, const void* bytes, size_t size) noexcept {
  Server& server = *static_cast<Server*>(user);
  if (!server.peer_) return false;
  Peer& peer = *server.peer_;
  if (size > max_message_size || peer.outbox.size() - peer.sent + size > server.def_.max_backlog) peer.is_behind = true;
  if (peer.is_behind) return false;
  try {
    append_message(peer.outbox, Kind::recording, {static_cast<const char*>(bytes), size});
  } catch (const std::exception&) {
    peer.is_behind = true;
    return false;
  }
  // At once, so that a breakpoint's hold can be back before the next frame. The next update sees a failure again.
  server.flush();
  return true;
}

bool Server::flush() {
  Peer& peer = *peer_;
  for (int sends = 0; sends < most_sends_a_frame && peer.sent < peer.outbox.size(); ++sends) {
    const size_t left = peer.outbox.size() - peer.sent;
    const ptrdiff_t count = transport_.send(transport_.user, peer.outbox.data() + peer.sent, left);
    if (count < 0) return false;
    if (count == 0) break;
    peer.sent += std::min<size_t>(count, left);
  }
  // Only when that halves it, so that no byte is moved often.
  if (peer.sent != 0 && peer.sent >= peer.outbox.size() - peer.sent) {
    std::copy(peer.outbox.begin() + peer.sent, peer.outbox.end(), peer.outbox.begin());
    peer.outbox.resize(peer.outbox.size() - std::exchange(peer.sent, 0));
  }
  return true;
}

bool Server::say_farewell(std::string_view reason) {
  append_message(peer_->outbox, Kind::farewell, reason);
  flush();
  return false;
}

void Server::drop() noexcept {
  const bool was_recorded_for = peer_->is_recorded_for;
  peer_.reset();
  if (was_recorded_for) ruse_recording_stop(world_);
  transport_.close(transport_.user);
}

}  // namespace ruse::game_link
