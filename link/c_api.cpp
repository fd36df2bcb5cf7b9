// The entry points, and the transport that is used unless the game has its own.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "link/address.h"
#include "link/platform.h"
#include "link/server.h"

namespace ruse::game_link {

// A socket, and the file that leads to it.
class Loopback {
 public:
  Loopback() = default;
  Loopback(const Loopback&) = delete;
  Loopback& operator=(const Loopback&) = delete;
  ~Loopback() {
    if (!file_.empty()) remove_file(file_);
  }

  // Gives nothing, or why it cannot.
  std::string open(Address address) {
    const std::string folder = address_folder();
    if (folder.empty()) return "the environment names no home folder to keep the link's secret in";
    listener_ = Socket::listen();
    if (!listener_) return "cannot listen on the loopback address";
    address.port = listener_.port();
    file_ = folder + '/' + address.name + '-' + std::to_string(address.port) + std::string(address_extension);
    return write_private_file(file_, text_of(address));
  }

  ruse_link_transport transport() {
    return {this, [](void* user) { return static_cast<bool>(of(user).tool_ = of(user).listener_.accept()); },
            [](void* user, void* bytes, size_t size) { return of(user).tool_.receive(bytes, size); },
            [](void* user, const void* bytes, size_t size) { return of(user).tool_.send(bytes, size); },
            [](void* user) { of(user).tool_ = {}; }};
  }

 private:
  static Loopback& of(void* user) { return *static_cast<Loopback*>(user); }

  Socket listener_, tool_;
  std::string file_;
};

namespace {

bool is_plain_word(const char* text, size_t least, size_t most) {
  const std::string_view word = text != nullptr ? text : "";
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '-' || letter == '_';
  };
  return word.size() >= least && word.size() <= most && std::all_of(word.begin(), word.end(), is_plain);
}

// Null if it is in order.
const char* mistake_in(const ruse_link_def& def) {
  if (def.max_backlog == 0) return "`max_backlog` is 0; start from ruse_link_def_default()";
  if (!is_plain_word(def.name, 1, 64)) return "a link's `name` is 1 to 64 letters, digits, `-` and `_`";
  if (def.script != nullptr && std::string_view(def.script).find('\n') != std::string_view::npos)
    return "`script` holds a line break";
  const ruse_link_transport* own = def.transport;
  if (own == nullptr)
    return def.secret != nullptr ? "`secret` goes with a `transport`; the link makes its own" : nullptr;
  if (own->accept == nullptr || own->receive == nullptr || own->send == nullptr || own->close == nullptr)
    return "a transport needs all four of its functions";
  if (!is_plain_word(def.secret, RUSE_LINK_SECRET_SIZE, RUSE_LINK_SECRET_SIZE))
    return "a transport needs a `secret` of 64 letters and digits";
  return nullptr;
}

ruse_status refuse_to_start(ruse_error* error, ruse_status status, const char* message) {
  if (error != nullptr) {
    error->status = status;
    std::snprintf(error->message, sizeof error->message, "%s", message);
  }
  return status;
}

}  // namespace
}  // namespace ruse::game_link

struct ruse_link {
  ruse::game_link::Loopback loopback;
  std::optional<ruse::game_link::Server> server;
};

ruse_link_def ruse_link_def_default() { return {.name = "game", .max_backlog = size_t{64} << 20}; }

ruse_status ruse_link_start(ruse_world* world, const ruse_link_def* given, ruse_link** link, ruse_error* error) {
  using namespace ruse::game_link;
  if (link == nullptr) return refuse_to_start(error, RUSE_ERROR_ARGUMENT, "`link` is NULL");
  *link = nullptr;
  if (world == nullptr) return refuse_to_start(error, RUSE_ERROR_ARGUMENT, "`world` is NULL");
  const ruse_link_def def = given != nullptr ? *given : ruse_link_def_default();
  if (const char* mistake = mistake_in(def)) return refuse_to_start(error, RUSE_ERROR_ARGUMENT, mistake);
  try {
    auto made = std::make_unique<ruse_link>();
    if (def.transport != nullptr) {
      made->server.emplace(world, def, *def.transport, def.secret);
    } else {
      Address address{.name = def.name, .process = own_process(), .secret = random_hex(RUSE_LINK_SECRET_SIZE)};
      if (def.script != nullptr) address.script = absolute_path(def.script);
      const std::string problem =
          address.secret.empty() ? "the system gives no random numbers for a secret" : made->loopback.open(address);
      if (!problem.empty()) return refuse_to_start(error, RUSE_ERROR_NOT_FOUND, problem.c_str());
      made->server.emplace(world, def, made->loopback.transport(), address.secret);
    }
    *link = made.release();
    return RUSE_OK;
  } catch (const std::exception& failure) {
    return refuse_to_start(error, RUSE_ERROR_MEMORY, failure.what());
  }
}

bool ruse_link_update(ruse_link* link) {
  return link == nullptr || link->server->update(ruse::game_link::Clock::now());
}

bool ruse_link_is_attached(const ruse_link* link) { return link != nullptr && link->server->is_attached(); }

void ruse_link_stop(ruse_link* link) { delete link; }
