#include "agents/robot/drivers/channel.h"

#include <array>
#include <cerrno>

#include <sys/socket.h>

namespace tandem::robot {

void Channel::Send(std::string_view line) {
  unsent_.append(line).push_back('\n');
  Flush();
}

void Channel::Flush() {
  if (unsent_.empty()) return;
  const ssize_t sent =
      send(socket_.number(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent >= 0) {
    unsent_.erase(0, sent);
  } else if (errno != EAGAIN) {
    unsent_.clear();  // Nobody is there, as `Receive` will find.
  }
}

std::optional<std::string> Channel::Receive() {
  Flush();
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    std::array<char, 16384> buffer;
    const ssize_t count = recv(socket_.number(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count <= 0) {
      closed_ = count == 0 || errno != EAGAIN;
      return std::nullopt;
    }
    unread_.append(buffer.data(), count);
    end = unread_.find('\n', unread_.size() - count);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void Channel::HangUp() { shutdown(socket_.number(), SHUT_WR); }

pollfd Channel::events() const {
  if (closed_) return {-1};
  return {socket_.number(), static_cast<short>(congested() ? POLLIN | POLLOUT : POLLIN)};
}

}  // namespace tandem::robot
