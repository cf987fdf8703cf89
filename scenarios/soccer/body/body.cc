#include "scenarios/soccer/body/body.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "agents/logic/listeners.h"
#include "agents/runtime/fiber.h"

namespace soccer {
namespace {

using namespace std::chrono_literals;
using tandem::Failure;
using tandem::Literal;
using tandem::Term;

constexpr auto kPatience = 5000ms;
constexpr auto kPatienceForSight = 40ms;  // It follows `sense_body` at once, if it comes at all.
constexpr std::size_t kLongestSaying = 10;
constexpr std::size_t kMostSounds = 32;
constexpr auto kCounters = std::to_array({"kick", "dash", "turn", "say", "move", "change_view"});

// The server takes one of these a cycle, and one each of the others.
std::string LimbOf(const std::string& counter) {
  return counter == "say" || counter == "change_view" ? counter : "legs";
}

// @throws tandem::ArgumentError unless the action is one that the server takes.
std::string CommandFor(const Term& action) {
  const std::string& name = action.functor().name();
  const std::size_t arity = action.arity();
  if (name == "say" && arity == 1) {
    const std::string text = tandem::ToText(action[0]);
    const auto is_allowed = [](unsigned char c) {
      return std::isalnum(c) != 0 ||
             std::string_view(" ().+-*/?<>_").find(static_cast<char>(c)) != std::string::npos;
    };
    if (text.size() <= kLongestSaying && std::ranges::all_of(text, is_allowed))
      return "(say \"" + text + "\")";
    throw tandem::ArgumentError(
        "a player can say 10 characters: letters, digits, spaces and ().+-*/?<>_");
  }
  if (name == "change_view" && arity == 1) {
    const std::string width = tandem::ToText(action[0]);
    if (width == "narrow" || width == "normal" || width == "wide")
      return "(change_view " + width + ')';
  }
  const bool fits = ((name == "turn" || name == "dash") && arity == 1) ||
                    ((name == "dash" || name == "kick" || name == "move") && arity == 2);
  const auto is_finite = [](const Term& each) {
    return each.is_number() && std::abs(each.number()) < 1e6;
  };
  if (!fits || !std::ranges::all_of(action.args(), is_finite)) {
    throw tandem::ArgumentError(
        "a player can turn(Moment), dash(Power), dash(Power, Direction), kick(Power, Direction), "
        "move(X, Y), say(Text) and change_view(Width), not " +
        tandem::Abbreviate(action, 100));
  }
  std::string command = '(' + name;
  for (const Term& number : action.args()) {
    command += ' ' + tandem::ToString(Term::Number(std::round(100 * number.number()) / 100 + 0.0));
  }
  return command + ')';
}

int WholeNumber(const Expression& word) {
  return static_cast<int>(std::clamp(word.number().value_or(0), 0.0, 1e9));
}

}  // namespace

Body::Body(std::unique_ptr<Link> link, Viewpoint viewpoint)
    : link_(std::move(link)), viewpoint_(std::move(viewpoint)) {
  link_->Send("(init " + viewpoint_.team + " (version 18))");
}

Body::~Body() { link_->Send("(bye)"); }

bool Body::HasWholeCycle() const {
  return cycles_felt_ > 0 && (is_synchronous_ ? must_answer_ : has_seen_ || !sees_each_cycle_);
}

void Body::Listen(bool expects_them) {
  sounds_.clear();
  while (true) {
    const bool waits = (expects_them || cycles_felt_ > 0) && !HasWholeCycle();
    const bool lacks_only_sight = cycles_felt_ > 0 && !is_synchronous_;
    const auto patience = !waits ? 0ms : lacks_only_sight ? kPatienceForSight : kPatience;
    const std::optional<std::string> message = link_->Receive(patience);
    if (!message && patience == kPatience) {
      throw std::runtime_error(number_ == 0 ? "the server does not answer"
                                            : "the server has fallen silent");
    }
    if (!message) break;
    Read(*message);
  }
  if (cycles_felt_ == 0) return;
  if (cycle_ > 0) cycles_missed_ += cycles_felt_ - 1;
  Judge();
}

void Body::Read(const std::string& message) {
  const Expression whole = Expression::Parse(message);
  const std::string_view kind = whole[0].word;
  if (kind == "sense_body") return Feel(whole);
  if (kind == "hear") return Hear(whole);
  if (kind == "think") must_answer_ = true;
  if (kind == "server_param") is_synchronous_ = whole.Find("synch_mode")[1].word == "1";
  if (kind == "see") {
    sights_ = PerceptsOf(whole, viewpoint_);
    has_seen_ = true;
  } else if (kind == "init") {
    viewpoint_.is_left = whole[1].word == "l";
    number_ = WholeNumber(whole[2]);
    mode_ = whole[3].word;
    link_->Send(
        "(change_view narrow)");  // So that no plan acts on what it saw before its last turn.
  } else if (kind == "error" && number_ == 0) {
    throw std::runtime_error("the server refuses a player of " + viewpoint_.team + ": " +
                             std::string(whole[1].word));
  }
}

void Body::Feel(const Expression& sense) {
  const auto number = [&](const char* key, std::size_t index) {
    return sense.Find(key)[index].number().value_or(0);
  };
  ++cycles_felt_;
  cycle_ = WholeNumber(sense[1]);
  sees_each_cycle_ = sense.Find("view_mode")[2].word == "narrow";
  feelings_ = {Literal("stamina", number("stamina", 1)),
               Literal("speed", number("speed", 1), number("speed", 2))};
  for (const char* counter : kCounters) counters_[counter] = number(counter, 1);
}

void Body::Hear(const Expression& heard) {
  if (heard[2].word == "referee") {
    mode_ = heard[3].word;
    // As in `goal_l_2`, which has that side's score.
    if (mode_.starts_with("goal_l_") || mode_.starts_with("goal_r_")) {
      goals_[mode_[5] == 'l' ? 0 : 1] = WholeNumber({std::string_view(mode_).substr(7)});
      mode_.resize(6);
    }
  } else if (const std::optional<double> direction = heard[2].number();
             direction && sounds_.size() < kMostSounds) {
    const bool is_mate = heard[3].word == "our";
    sounds_.push_back(
        Literal("heard", is_mate ? Literal("mate", WholeNumber(heard[4])) : Literal("opponent"),
                *direction, Term::String(heard[is_mate ? 5 : 4].word)));
  }
}

// In real time, a command may reach the server a cycle late.
void Body::Judge() {
  for (const std::shared_ptr<Order>& order : orders_) {
    if (!order->count_when_sent) continue;
    order->cycles_waited += cycles_felt_;
    if (counters_[order->counter] > *order->count_when_sent) {
      order->has_run = true;
    } else if (order->cycles_waited >= (is_synchronous_ ? 1 : 2)) {
      order->has_run = false;
    }
  }
  std::erase_if(orders_, [](const auto& order) { return order->has_run.has_value(); });
}

void Body::Answer() {
  if (cycles_felt_ == 0) return;
  std::set<std::string> busy;
  for (const std::shared_ptr<Order>& order : orders_) {
    if (!busy.insert(LimbOf(order->counter)).second || order->count_when_sent) continue;
    order->count_when_sent = counters_[order->counter];
    link_->Send(order->command);
  }
  if (must_answer_) link_->Send("(done)");
  cycles_felt_ = 0;
  has_seen_ = must_answer_ = false;
}

tandem::Task<tandem::Outcome> Body::Do(Term action) {
  const auto order = std::make_shared<Order>(Order{action.functor().name(), CommandFor(action)});
  orders_.push_back(order);
  const tandem::Cleanup withdraw([this, &order] {
    if (!order->count_when_sent) orders_.remove(order);
  });
  co_await tandem::Until({"the server", tandem::WaitReason::Kind::kService},
                         [&] { return order->has_run.has_value(); });
  if (*order->has_run) co_return true;
  co_return Failure("not_run", "the server did not run " + order->command);
}

std::vector<Term> Body::Percepts() const {
  if (!is_seated()) return {};
  // A mode that ends in a side says whose it is, as in `mode(kick_in, ours)`.
  const bool has_side = mode_.ends_with("_l") || mode_.ends_with("_r");
  const char* whose = !has_side                                    ? "both"
                      : mode_.ends_with('l') == viewpoint_.is_left ? "ours"
                                                                   : "theirs";
  const int own = viewpoint_.is_left ? 0 : 1;
  std::vector<Term> all = {
      Literal("cycle", cycle_), Literal("number", number_),
      Literal("mode", mode_.substr(0, mode_.size() - (has_side ? 2 : 0)), whose),
      Literal("score", goals_[own], goals_[1 - own])};
  for (const auto* part : {&feelings_, &sights_, &sounds_})
    all.insert(all.end(), part->begin(), part->end());
  return all;
}

}  // namespace soccer
