#include "scenarios/soccer/pitch/pitch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace soccer {
namespace {

constexpr int kMostInTeam = 11;
constexpr double kEarshot = 50;

}  // namespace

class Pitch::Line final : public Link {
 public:
  Line(Pitch& pitch, Player& player) : pitch_(pitch), player_(player) {}

  void Send(const std::string& message) override {
    pitch_.Obey(player_, Expression::Parse(message));
  }
  std::optional<std::string> Receive(std::chrono::milliseconds /*patience*/) override {
    if (player_.outbox.empty()) return std::nullopt;
    std::string message = std::move(player_.outbox.front());
    player_.outbox.pop_front();
    return message;
  }

 private:
  Pitch& pitch_;
  Player& player_;
};

std::unique_ptr<Link> Pitch::Connect() {
  return std::make_unique<Line>(*this, players_.emplace_back());
}

void Pitch::Admit(Player& player, std::string_view team) {
  if (std::ranges::count(teams_, team) == 0) {
    if (teams_.size() == 2) return player.outbox.push_back("(error no_more_team)");
    teams_.emplace_back(team);
  }
  const auto mates = static_cast<int>(std::ranges::count(players_, team, &Player::team));
  if (mates == kMostInTeam) {
    player.outbox.emplace_back("(error no_more_player_or_goalie_or_illegal_client_version)");
    return;
  }
  player.team = team;
  player.is_left = team == teams_.front();
  player.number = mates + 1;
  player.position = {-3 * player.number * player.forward(), -kHalfWidth - 3};
  player.facing = player.is_left ? 0 : std::numbers::pi;
  for (const char* counter : {"kick", "dash", "turn", "say", "move", "change_view"})
    player.counters[counter] = 0;
  player.outbox.push_back(std::string("(init ") + (player.is_left ? "l " : "r ") +
                          std::to_string(player.number) + ' ' + referee_.mode() + ')');
  player.outbox.emplace_back("(server_param (synch_mode 1))");
}

void Pitch::Obey(Player& player, const Expression& command) {
  const std::string verb(command[0].word);
  if (verb == "init" && player.team.empty()) return Admit(player, command[1].word);
  if (verb == "bye") player.number = 0;
  if (player.number == 0 || verb == "done") return;

  constexpr std::array<std::string_view, 3> kWidths = {"narrow", "normal", "wide"};
  const std::optional<double> first = command[1].number();
  const std::optional<double> second = command[2].number();
  bool has_run = true;
  if (first &&
      (verb == "turn" || verb == "dash" || (second && (verb == "kick" || verb == "move")))) {
    has_run = !std::exchange(player.has_used_legs, true) &&
              UseLegs(player, verb, *first, second.value_or(0));
  } else if (verb == "say") {
    Relay(player, command[1].word);
  } else if (const auto* width = std::ranges::find(kWidths, command[1].word);
             verb == "change_view" && width != kWidths.end()) {
    player.view_width = static_cast<int>(width - kWidths.begin()) + 1;
  } else {
    player.outbox.emplace_back("(error illegal_command_form)");
    has_run = false;
  }
  if (has_run) ++player.counters[verb];
}

bool Pitch::UseLegs(Player& player, std::string_view verb, double first, double second) {
  if (verb == "turn") player.Turn(first, random_);
  if (verb == "dash") player.Dash(first, second);
  if (verb == "move") {
    if (!referee_.is_lining_up()) return false;
    player.position = player.forward() * Point(std::clamp(first, -kHalfLength, kHalfLength),
                                               std::clamp(second, -kHalfWidth, kHalfWidth));
  }
  if (verb == "kick") {
    if (referee_.is_lining_up() || !player.Kick(ball_, first, second, random_)) return false;
    referee_.NoteKick(player);
  }
  return true;
}

void Pitch::Relay(const Player& speaker, std::string_view text) {
  for (Player& hearer : players_) {
    if (hearer.number == 0 || std::abs(hearer.position - speaker.position) > kEarshot) continue;
    std::string from =
        std::to_string(std::lround(hearer.BearingOf(speaker.position) / kDegree)) +
        (hearer.team == speaker.team ? " our " + std::to_string(speaker.number) : " opp");
    if (&hearer == &speaker) from = "self";
    hearer.outbox.push_back("(hear " + std::to_string(referee_.cycle()) + ' ' + from + " \"" +
                            std::string(text) + "\")");
  }
}

void Pitch::Step() {
  std::vector<Mover*> movers = {&ball_};
  for (Player& player : players_) {
    if (player.number == 0) continue;
    movers.push_back(&player);
    player.Recover();
    player.has_used_legs = false;
  }
  for (Mover* mover : movers) mover->Step(random_);
  if (referee_.mode() != "play_on") movers.erase(movers.begin());  // A dead ball stays where it is.
  Collide(movers);
  referee_.Judge();
  ++steps_;
}

void Pitch::Report() {
  for (Player& player : players_) {
    if (player.number == 0) continue;
    player.outbox.push_back(SenseBody(player, referee_.cycle()));
    if (steps_ % player.view_width == 0)
      player.outbox.push_back(See(player, referee_.cycle(), ball_, players_, random_));
    player.outbox.emplace_back("(think)");
  }
}

}  // namespace soccer
