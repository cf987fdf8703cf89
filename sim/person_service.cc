#include "sim/person_service.h"

#include "agents/platform/call_client.h"
#include "agents/platform/codec.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::sim {

PersonService::PersonService(World& world, Figure& figure, Outbox& outbox)
    : world_(world),
      figure_(figure),
      outbox_(outbox),
      address_(robot::PersonAddress(figure.person().name)) {
  outbox_.Post(address_, "", Encode(wire::Membership::SERVICE_JOINS));
}

void PersonService::Receive(const wire::Envelope& envelope) {
  using Request = wire::PersonRequest;
  const robot::Person& person = figure_.person();
  if (envelope.from() != person.name) return;
  if (envelope.membership().kind() == wire::Membership::AGENT_LEAVES) {
    under_way_.reset();
    return figure_.Withdraw();
  }
  Request request;
  if (envelope.to() != address_ || !request.ParseFromString(envelope.call().payload())) return;
  const robot::Place* place = FindNamed(world_.cell().places, request.place());
  if (request.deed() != Request::WITHDRAW &&
      std::ranges::count(person.places, request.place()) == 0) {
    return Refuse(envelope, "unknown_place", request.place() + " is none of this person's places");
  }
  if (request.deed() == Request::LOAD || request.deed() == Request::EMPTY) {
    return Work(envelope, *place, request.deed() == Request::LOAD);
  }
  if (under_way_) Refuse(*under_way_, "interrupted", "the hand was sent elsewhere");
  under_way_ = envelope;
  request.deed() == Request::REACH ? figure_.Reach(*place) : figure_.Withdraw();
}

void PersonService::Work(const wire::Envelope& call, const robot::Place& place, bool loads) {
  if (loads ? !place.feeder : !place.bin) {
    return Refuse(call, "unknown_place", place.name + (loads ? " is no feeder" : " is no bin"));
  }
  if (!figure_.IsOver(place))
    return Refuse(call, "out_of_reach", "the hand is not at " + place.name);
  if (!loads) {
    world_.Empty(place);
  } else if (world_.pieces_to_feed() == 0) {
    return Refuse(call, "none_left", "there are no more pieces to load");
  } else {
    std::ranges::find(world_.feeders(), place.name, &Feeder::name)->Load();
  }
  Reply(outbox_, call, "");
}

void PersonService::Poll() {
  if (!under_way_ || figure_.busy()) return;
  const wire::Envelope call = *std::exchange(under_way_, std::nullopt);
  if (figure_.blocked()) return Refuse(call, "blocked", "an arm is in the way");
  Reply(outbox_, call, "");
}

void PersonService::Refuse(const wire::Envelope& call, const std::string& error,
                           const std::string& reason) {
  wire::ArmReply::Refusal refusal;
  refusal.set_error(error);
  refusal.set_reason(reason);
  Reply(outbox_, call, refusal.SerializeAsString());
}

}  // namespace tandem::sim
