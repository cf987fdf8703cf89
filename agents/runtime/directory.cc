#include "agents/runtime/directory.h"

namespace tandem {

void Directory::Apply(const Listing& listing) {
  Service& service = services_[listing.service];
  if (!listing.offered) {
    service.providers.erase(listing.agent);
  } else if (service.providers.insert(listing.agent).second) {
    for (const std::string& subscriber : service.subscribers) {
      Tell(subscriber, listing.agent, listing.service);
    }
  }
}

void Directory::Forget(const std::string& agent) {
  for (auto& [name, service] : services_) {
    service.providers.erase(agent);
    service.subscribers.erase(agent);
  }
}

std::set<std::string> Directory::Providers(const std::string& service) const {
  const auto found = services_.find(service);
  return found == services_.end() ? std::set<std::string>() : found->second.providers;
}

void Directory::Subscribe(const std::string& subscriber, const std::string& service) {
  services_[service].subscribers.insert(subscriber);
  for (const std::string& provider : Providers(service)) Tell(subscriber, provider, service);
}

void Directory::Tell(const std::string& subscriber, const std::string& provider,
                     const std::string& service) {
  Message message =
      MakeMessage(subscriber, "tell", Literal("provider", provider, Term::String(service)));
  message.sender = kName;
  deliver_(std::move(message));
}

}  // namespace tandem
