// Actions on the yellow pages: this run's, and those of another platform.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/bdi/reasoner.h"
#include "agents/fipa/content.h"
#include "agents/fipa/initiators.h"
#include "agents/runtime/fipa_frames.h"
#include "agents/runtime/scheduler.h"

namespace tandem::agentspeak {
namespace {

using Service = Description::Service;

constexpr Duration kPatienceWithOtherPlatforms = std::chrono::seconds(10);

Directory& YellowPages(Call call) { return call.agent().scheduler().directory(); }

// As in Jason, a service is known by its name, and its type counts only where there is no name.
Service ServiceSought(Call call, std::size_t first, bool has_type) {
  if (!has_type || !call.IsUnbound(first)) return {.name = ToText(call[first])};
  return {.type = ToText(call[first + 1])};
}

bool Offers(const Description* description, const Service& sought) {
  return description != nullptr &&
         std::ranges::any_of(description->services, [&](const Service& service) {
           return sought.type.empty() ? service.name == sought.name : service.type == sought.type;
         });
}

Description OwnLess(Call call, const std::string& service) {
  Description own = YellowPages(call).Find(call.agent().name()).description.value_or(Description());
  std::erase_if(own.services, [&](const Service& each) { return each.name == service; });
  return own;
}

void RegisterService(Call call) {
  const std::string name = ToText(call[0]);
  Description own = OwnLess(call, name);
  own.services.push_back({name, call.size() > 1 ? ToText(call[1]) : name});
  if (call.size() > 2) own.lease_end = After(call.agent().now(), Milliseconds(call, 2));
  call.agent().Register(std::move(own));
}

void DeregisterService(Call call) {
  Description own = OwnLess(call, ToText(call[0]));
  own.services.empty() ? call.agent().Deregister() : call.agent().Register(std::move(own));
}

std::vector<std::string> ProvidersOf(Call call, const Service& sought) {
  std::vector<std::string> providers;
  for (const Description& description : YellowPages(call).Search({.services = {sought}})) {
    if (Offers(&description, sought)) providers.push_back(description.agent);
  }
  return providers;
}

void SubscribeToService(Call call) {
  const Service sought = ServiceSought(call, 0, call.size() > 1);
  const auto tell = [&agent = call.agent(), sought](const std::string& provider) {
    const Term fact = Literal("provider", provider, Term::String(sought.name + sought.type));
    auto message = std::make_unique<Message>(MakeMessage(agent.name(), "tell", fact));
    message->sender = Management::kFacilitator;
    agent.Deliver(std::move(message));
  };
  std::ranges::for_each(ProvidersOf(call, sought), tell);
  using Subscriptions = std::map<std::pair<std::string, std::string>, Subscription>;
  call.reasoner().Kept<Subscriptions>()[{sought.name, sought.type}] = YellowPages(call).Subscribe(
      {.services = {sought}}, [sought, tell](const Description* before, const Description* after) {
        if (Offers(after, sought) && !Offers(before, sought)) tell(after->agent);
      });
}

Task<Outcome> SearchElsewhere(ActionCall call, Message request) {
  const std::string& facilitator = request.receivers.front();
  const fipa::Answers answers =
      co_await fipa::Request(call.agent(), request, kPatienceWithOtherPlatforms);
  if (answers.replies.empty())
    co_return Failure("timeout", facilitator + " did not answer in time");
  const Term& content = answers.replies.front().content;
  if (!IsLiteral(content, "result", 2)) {
    co_return Failure("failure",
                      facilitator + " answered " + Abbreviate(content, Failure::kLongestQuote));
  }
  std::vector<std::string> providers;
  for (const Term& frame : MembersOf(content[1])) providers.push_back(DescriptionIn(frame).agent);
  std::ranges::sort(providers);
  co_return call.Unify(call.size() - 1, ToTerm(providers));
}

Outcome SearchAt(Call call) {
  const Description pattern{.services = {ServiceSought(call, 1, call.size() > 3)}};
  const Term search = Literal("search", ToTerm(pattern),
                              WithSlots("search-constraints", {{"max-results", Term::Number(-1)}}));
  return call.Await(SearchElsewhere(call, {.receivers = {call.Text(0)},
                                           .content = search,
                                           .language = fipa::kSl0,
                                           .ontology = Management::kOntology}));
}

}  // namespace

void DefineDirectoryActions(Catalogue& catalogue) {
  catalogue.Begin("The directory");
  catalogue.Define(".df_register(Service[, Type[, Lease]])",
                   "Lists this agent as a provider. Its whole entry goes when the lease ends.",
                   RegisterService);
  catalogue.Define(".df_deregister(Service[, Type])",
                   "Takes it off that list, as leaving the run does", DeregisterService);
  catalogue.Define(".df_search(Service[, Type], Agents)",
                   "The providers, sorted. The type counts only if `Service` is `_`.",
                   [](Call call) {
                     const Service sought = ServiceSought(call, 0, call.size() > 2);
                     return call.Unify(call.size() - 1, ToTerm(ProvidersOf(call, sought)));
                   });
  catalogue.Define(".df_subscribe(Service[, Type])",
                   "Each provider, now or later, becomes a belief `provider(Agent, \"service\")`",
                   SubscribeToService);
  catalogue.Define("fipa.search(Df, Service[, Type], Agents)",
                   "As `.df_search`, in the directory of another platform", SearchAt);
}

}  // namespace tandem::agentspeak
