#include "agents/gateway/http/post_office.h"

#include <fmt/format.h>
#include <httplib.h>

#include "agents/platform/parcel.h"
#include "agents/remote/endpoint.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {
namespace {

constexpr std::chrono::seconds kNetworkPatience(3);
enum HttpStatus : std::uint16_t { kOk = 200, kBadRequest = 400, kForbidden = 403, kBusy = 503 };

// JADE's answer has a body and no length, so the status is all that is waited for.
std::string Post(httplib::Client& client, const std::string& path, Posting posting) {
  httplib::Request request;
  request.method = "POST";
  request.path = path;
  request.headers = {{"Content-Type", posting.content_type},
                     {"Cache-Control", "no-cache"},
                     {"Mime-Version", "1.0"}};
  request.body = std::move(posting.body);
  int status = 0;
  request.response_handler = [&](const httplib::Response& response) {
    status = response.status;
    return false;
  };
  const httplib::Error error = client.send(request).error();
  if (status == 0) return "there was no answer (" + httplib::to_string(error) + ')';
  return status == kOk ? "" : fmt::format("it answered with status {}", status);
}

}  // namespace

PostOffice::PostOffice(const Setup& setup) : server_(std::make_unique<httplib::Server>()) {
  for (const Setup::Peer& peer : setup.peers()) {
    const auto [endpoint, path] = remote::ParseUrl(peer.url());
    Route& route =
        routes_.emplace_back(peer, endpoint.host, endpoint.port, path, endpoint.Resolve());
    route.carrier = std::jthread(std::bind_front(&PostOffice::Carry, this, std::ref(route)));
  }
  // The library's own choice would let a second run share the port.
  server_->set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server_->set_payload_max_length(kLargestMessage);
  server_->set_keep_alive_max_count(1);
  server_->set_read_timeout(kNetworkPatience);
  server_->Post(".*", std::bind_front(&PostOffice::Admit, this));
  const remote::Endpoint own = remote::Endpoint::Parse(setup.endpoint());
  if (!server_->bind_to_port(own.host, own.port)) {
    throw std::system_error(errno, std::generic_category(), "cannot listen at " + own.ToString());
  }
  url_ = fmt::format("http://{}/acc", own.ToString());
  listener_ = std::jthread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();  // Until then it cannot be stopped.
}

PostOffice::~PostOffice() { server_->stop(); }

bool PostOffice::Send(const std::string& peer, std::uint64_t id, Posting posting) {
  Route& route =
      *std::ranges::find(routes_, peer, [](const Route& each) { return each.peer.name(); });
  if (route.waiting.is_full()) return false;
  route.waiting.Put({id, std::move(posting)});
  return true;
}

void PostOffice::Admit(const httplib::Request& request, httplib::Response& response) {
  const auto answer = [&](HttpStatus status, const std::string& cause) {
    response.status = status;
    response.set_content(cause + "\r\n", "text/plain");
    if (status == kOk || complaints.is_full()) return;
    complaints.Put(fmt::format("Turned away a message from {}: {}.", request.remote_addr, cause));
  };
  const auto is_from_there = [&](const Route& route) {
    return std::ranges::count(route.addresses, request.remote_addr) > 0;
  };
  if (std::ranges::none_of(routes_, is_from_there))
    return answer(kForbidden, "no peer is on that host");
  if (arrivals.is_full()) return answer(kBusy, "too many are waiting");
  try {
    const auto now =
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    fipa::AclMessage message = Unwrap(request.get_header_value("Content-Type"), request.body, now);
    const auto is_sender = [&](const Route& route) {
      return Lowered(route.peer.identity()) == Lowered(message.sender.name) && is_from_there(route);
    };
    if (std::ranges::none_of(routes_, is_sender)) {
      return answer(kForbidden,
                    fmt::format("'{:.80}' is not among the peers", message.sender.name));
    }
    arrivals.Put(std::move(message));
    answer(kOk, "OK");
  } catch (const LogicError& error) {
    answer(kBadRequest, error.what());
  }
}

void PostOffice::Carry(Route& route, const std::stop_token& stop) {
  httplib::Client client(route.host, route.port);
  client.set_connection_timeout(kNetworkPatience);
  client.set_read_timeout(kNetworkPatience);
  client.set_write_timeout(kNetworkPatience);
  while (auto next = route.waiting.Await(stop)) {
    std::string fault = Post(client, route.path, std::move(next->second));
    if (!fault.empty() && stop.stop_requested()) return;
    receipts.Put({next->first, std::move(fault)});
  }
}

}  // namespace tandem::gateway
