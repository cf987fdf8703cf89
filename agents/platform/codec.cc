#include "agents/platform/codec.h"

#include <map>

#include "agents/logic/annotations.h"
#include "agents/logic/collection.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

using Part = wire::Term::Part;

void Append(const Term& term, wire::Term& out) {
  if (term.is_list()) {
    const Term* rest = &term;
    std::uint32_t count = 0;
    for (; rest->is_cons(); rest = &rest->tail(), ++count) Append(rest->head(), out);
    if (count > 0) Append(*rest, out);
    out.add_parts()->set_list(count);
  } else if (term.is_collection()) {
    const std::vector<Term> contents = term.collection().Contents();
    for (const Term& item : contents) Append(Generalise(item).term, out);
    wire::Term::Collection& collection = *out.add_parts()->mutable_collection();
    collection.set_kind(static_cast<wire::Term::Collection::Kind>(term.collection().kind()));
    collection.set_parts(contents.size());
  } else if (term.is_number()) {
    out.add_parts()->set_number(term.number());
  } else if (term.is_string()) {
    out.add_parts()->set_text(std::string(term.string()));
  } else if (term.kind() == Term::Kind::kSlot) {
    wire::Term::Variable& variable = *out.add_parts()->mutable_variable();
    variable.set_name(term.functor().name());
    variable.set_number(term.slot());
  } else if (term) {
    const bool annotated = term.annotations() != Term::EmptyList();
    for (const Term& arg : term.args()) Append(arg, out);
    if (annotated) Append(term.annotations(), out);
    wire::Term::Structure& structure = *out.add_parts()->mutable_structure();
    structure.set_functor(term.functor().name());
    structure.set_arity(term.arity());
    structure.set_annotated(annotated);
    structure.set_expression(!term.is_literal());
  }
}

class Assembler {
 public:
  void Add(const Part& part) { stack_.push_back(Build(part)); }

  Term Finish() {
    if (stack_.size() > 1) throw LogicError("a term on the wire has parts left over");
    return stack_.empty() ? Term() : stack_.back();
  }

 private:
  Term Build(const Part& part) {
    switch (part.kind_case()) {
      case Part::kNumber: return Term::Number(part.number());
      case Part::kText: return Term::String(part.text());
      case Part::kStructure: return BuildStructure(part.structure());
      case Part::kList: {
        Term tail = part.list() > 0 ? Pop(1)[0] : Term::EmptyList();
        return Term::List(Pop(part.list()), std::move(tail));
      }
      case Part::kVariable: {
        Term& variable = variables_[part.variable().number()];
        if (!variable) variable = Term::Variable(part.variable().name());
        return variable;
      }
      case Part::kCollection:
        if (!wire::Term::Collection::Kind_IsValid(part.collection().kind())) break;
        return Collection::Of(static_cast<Collection::Kind>(part.collection().kind()),
                              Pop(part.collection().parts()));
      case Part::KIND_NOT_SET: break;
    }
    throw LogicError("a term on the wire has a part of no kind");
  }

  Term BuildStructure(const wire::Term::Structure& structure) {
    const Symbol functor(structure.functor());
    Term annotations = structure.annotated() ? Sorted(Pop(1)[0]) : Term::EmptyList();
    const std::vector<Term> args = Pop(structure.arity());
    return structure.expression() ? Term::Expression(functor, args)
                                  : Term::Structure(functor, args, std::move(annotations));
  }

  std::vector<Term> Pop(std::size_t count) {
    if (count > stack_.size()) throw LogicError("a term on the wire lacks some of its parts");
    std::vector<Term> top(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return top;
  }

  std::vector<Term> stack_;
  std::map<std::uint32_t, Term> variables_;
};

}  // namespace

wire::Term Encode(const Term& value) {
  wire::Term encoded;
  Append(Generalise(value).term, encoded);
  return encoded;
}

Term Decode(const wire::Term& encoded) {
  Assembler assembler;
  for (const Part& part : encoded.parts()) assembler.Add(part);
  return assembler.Finish();
}

Parcel Encode(const Message& message) {
  Parcel parcel;
  wire::AgentMessage& out = *parcel.envelope.mutable_message();
  out.set_performative(message.performative.name());
  if (message.receivers.size() > 1) {
    out.mutable_receivers()->Add(message.receivers.begin(), message.receivers.end());
  }
  *out.mutable_content() = Encode(message.content);
  // Even an empty string would cost an allocation.
  if (!message.reply_to.empty()) out.set_reply_to(message.reply_to);
  if (!message.language.empty()) out.set_language(message.language);
  if (!message.encoding.empty()) out.set_encoding(message.encoding);
  if (!message.ontology.empty()) out.set_ontology(message.ontology);
  if (!message.protocol.empty()) out.set_protocol(message.protocol);
  if (!message.conversation_id.empty()) out.set_conversation_id(message.conversation_id);
  if (!message.reply_with.empty()) out.set_reply_with(message.reply_with);
  if (!message.in_reply_to.empty()) out.set_in_reply_to(message.in_reply_to);
  if (message.reply_by) out.set_reply_by(message.reply_by->count());
  return parcel;
}

Message DecodeMessage(const wire::Envelope& envelope) {
  const wire::AgentMessage& in = envelope.message();
  return {.performative = Symbol(in.performative()),
          .sender = envelope.from(),
          .receivers = in.receivers().empty()
                           ? std::vector{envelope.to()}
                           : std::vector(in.receivers().begin(), in.receivers().end()),
          .content = Decode(in.content()),
          .reply_to = in.reply_to(),
          .language = in.language(),
          .encoding = in.encoding(),
          .ontology = in.ontology(),
          .protocol = in.protocol(),
          .conversation_id = in.conversation_id(),
          .reply_with = in.reply_with(),
          .in_reply_to = in.in_reply_to(),
          .reply_by = in.has_reply_by() ? std::optional(Time(in.reply_by())) : std::nullopt};
}

// The two enumerations list their kinds in the same order.
Parcel Encode(const PresenceNotice& notice) {
  Parcel parcel;
  wire::PresenceNotice& out = *parcel.envelope.mutable_presence();
  out.set_kind(static_cast<wire::PresenceNotice::Kind>(notice.kind));
  out.set_available(notice.presence.available);
  if (notice.kind == PresenceNotice::Kind::kUpdate)
    *out.mutable_status() = Encode(notice.presence.status);
  return parcel;
}

PresenceNotice DecodePresence(const wire::Envelope& envelope) {
  const wire::PresenceNotice& in = envelope.presence();
  return {static_cast<PresenceNotice::Kind>(in.kind()),
          envelope.from(),
          envelope.to(),
          {in.available(), Decode(in.status())}};
}

Parcel Encode(const Listing& listing) {
  Parcel parcel;
  wire::Listing& out = *parcel.envelope.mutable_listing();
  out.set_suspended(listing.suspended);
  if (const std::optional<Description>& description = listing.description) {
    *out.mutable_description() = Encode(ToTerm(*description));
    if (description->lease_end != kNever) out.set_lease_end(description->lease_end.count());
  }
  return parcel;
}

Listing DecodeListing(const wire::Envelope& envelope) {
  const wire::Listing& in = envelope.listing();
  Listing listing{.agent = envelope.from(), .suspended = in.suspended()};
  if (in.has_description()) {
    listing.description = DescriptionIn(Decode(in.description()));
    if (in.has_lease_end()) listing.description->lease_end = Time(in.lease_end());
  }
  return listing;
}

Parcel Encode(wire::Membership::Kind membership) {
  Parcel parcel;
  parcel.envelope.mutable_membership()->set_kind(membership);
  return parcel;
}

Parcel Encode(wire::Claim::Kind kind, const std::string& zone, const std::string& device,
              std::uint64_t ticket) {
  Parcel parcel;
  wire::Claim& claim = *parcel.envelope.mutable_claim();
  claim.set_kind(kind);
  claim.set_zone(zone);
  claim.set_device(device);
  claim.set_ticket(ticket);
  return parcel;
}

}  // namespace tandem
