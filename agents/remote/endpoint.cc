#include "agents/remote/endpoint.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include <fmt/format.h>
#include <netdb.h>

namespace tandem::remote {

Endpoint Endpoint::Parse(std::string_view text) {
  constexpr std::string_view kScheme = "tcp://";
  const std::string_view rest = text.substr(text.starts_with(kScheme) ? kScheme.size() : 0);
  const std::size_t colon = rest.rfind(':');
  const std::string_view digits =
      rest.substr(colon == std::string_view::npos ? rest.size() : colon + 1);
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (colon == 0 || error != std::errc() || end != digits.data() + digits.size()) {
    throw std::runtime_error(
        fmt::format("expected HOST:PORT, as in 127.0.0.1:7400, not '{}'", text));
  }
  std::string_view host = rest.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {std::string(host == "*" ? "0.0.0.0" : host), port};
}

std::string Endpoint::ToString() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::vector<std::string> Endpoint::Resolve() const {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first)) {
    throw std::runtime_error(fmt::format("cannot find the host {}: {}", host, gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
  std::vector<std::string> addresses;
  for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
    std::array<char, NI_MAXHOST> figures{};
    getnameinfo(each->ai_addr, each->ai_addrlen, figures.data(), figures.size(), nullptr, 0,
                NI_NUMERICHOST);
    addresses.insert(each->ai_family == AF_INET ? addresses.begin() : addresses.end(),
                     figures.data());
  }
  return addresses;
}

bool Endpoint::IsLoopback() const {
  return std::ranges::all_of(Resolve(), [](const std::string& address) {
    return address.starts_with("127.") || address == "::1";
  });
}

std::pair<Endpoint, std::string> ParseUrl(std::string_view url) {
  constexpr std::string_view kScheme = "http://";
  if (!url.starts_with(kScheme)) {
    throw std::runtime_error(
        fmt::format("expected a URL such as http://127.0.0.1:7778/acc, not '{}'", url));
  }
  url.remove_prefix(kScheme.size());
  const std::string host(url.substr(0, url.find('/')));
  const bool has_port = host.find(':') != std::string::npos && !host.ends_with(']');
  return {Endpoint::Parse(has_port ? host : host + ":80"),
          url.size() > host.size() ? std::string(url.substr(host.size())) : "/"};
}

}  // namespace tandem::remote
