#pragma once

#include <string>
#include <string_view>

#include "agents/fipa/acl.h"

// The body of a POST in FIPA's HTTP transport: an envelope in XML and a message, as MIME parts.
namespace tandem::gateway {

struct Posting {
  std::string content_type;
  std::string body;
};

/// For the message's first receiver.
[[nodiscard]] Posting Wrap(const fipa::AclMessage& message, fipa::Date now);

/// The message, with the receivers that its envelope intends this copy for.
/// @throws LogicError with the cause.
[[nodiscard]] fipa::AclMessage Unwrap(std::string_view content_type, std::string_view body,
                                      fipa::Date now);

}  // namespace tandem::gateway
