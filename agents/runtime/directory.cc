#include "agents/runtime/directory.h"

namespace tandem {
namespace {

const Description* IfMatching(const Listing& listing, const Description& pattern) {
  return listing.description && listing.description->Matches(pattern) ? &*listing.description
                                                                      : nullptr;
}

}  // namespace

Listing Directory::Find(const std::string& agent) const {
  const auto found = listings_.find(agent);
  return found != listings_.end() ? found->second : Listing{agent};
}

std::vector<Description> Directory::Search(const Description& pattern) const {
  std::vector<Description> matches;
  for (const auto& [agent, listing] : listings_) {
    if (const Description* match = IfMatching(listing, pattern)) matches.push_back(*match);
  }
  return matches;
}

void Directory::Apply(Listing listing) {
  const Listing old = Find(listing.agent);
  listings_.erase(old.agent);
  if (old.description) leases_.erase({old.description->lease_end, old.agent});
  if (std::optional<Description>& description = listing.description) {
    description->agent = listing.agent;
    if (description->lease_end != kNever) leases_.emplace(description->lease_end, listing.agent);
  }
  if (listing.description || listing.suspended) listings_[listing.agent] = listing;

  if (old.description && listing.description &&
      ToTerm(*old.description) == ToTerm(*listing.description)) {
    return;
  }
  for (const auto& [pattern, listener] : subscribers_) {
    const Description* before = IfMatching(old, pattern);
    const Description* after = IfMatching(listing, pattern);
    if (before != nullptr || after != nullptr) listener(before, after);
  }
}

void Directory::Expire(Time now) {
  while (!leases_.empty() && next_expiry() <= now) {
    Listing listing = Find(leases_.begin()->second);
    listing.description.reset();
    Apply(std::move(listing));
  }
}

}  // namespace tandem
