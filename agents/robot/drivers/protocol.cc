#include "agents/robot/drivers/protocol.h"

#include <stdexcept>

#include <nlohmann/json.hpp>

namespace tandem::robot::driver_protocol {
namespace {

using Json = nlohmann::json;

// Each message lists its fields once, for both directions. It travels as an array of them.
template <class T, class Of>
concept Is = std::same_as<std::remove_const_t<T>, Of>;

auto Fields(Is<arms::franka::Settings> auto& s) {
  return std::tie(s.address, s.require_realtime, s.tool, s.payload.mass, s.payload.p_FC,
                  s.collision_force, s.collision_torque, s.contact_force, s.vacuum, s.seal_time,
                  s.grip_force, s.opening, s.automatic_recoveries);
}
auto Fields(Is<arms::ArmState> auto& s) {
  return std::tie(s.q, s.q_commanded, s.moving, s.braking, s.elapsed, s.ending, s.holding,
                  s.tool_busy, s.fault, s.recovered_from, s.connecting, s.success_rate);
}
auto Fields(Is<arms::Fault> auto& f) { return std::tie(f.error, f.advice); }
auto Fields(Is<arms::franka::Finding> auto& f) {
  return std::tie(f.name, f.passed, f.detail, f.cure);
}
auto Fields(Is<OwnDriver> auto& d) { return std::tie(d.name, d.program, d.libraries, d.cell); }
auto Fields(Is<Commission> auto& c) { return std::tie(c.settings, c.check, c.own); }
auto Fields(Is<Order> auto& o) { return std::tie(o.kind, o.trajectory, o.until); }
auto Fields(Is<Report> auto& r) {
  return std::tie(r.orders_taken, r.state, r.pulse.arm, r.pulse.tool);
}

template <class T>
constexpr bool kIsOptional = false;
template <class T>
constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
Json ToJson(const T& value) {
  if constexpr (requires { Fields(value); }) {
    return std::apply([](const auto&... field) { return Json::array({ToJson(field)...}); },
                      Fields(value));
  } else if constexpr (kIsOptional<T>) {
    return value ? ToJson(*value) : Json();
  } else if constexpr (Is<T, Findings>) {
    Json items = Json::array();
    for (const auto& item : value) items.push_back(ToJson(item));
    return items;
  } else if constexpr (Is<T, Eigen::VectorXd>) {
    return std::vector<double>(value.begin(), value.end());
  } else if constexpr (Is<T, arms::Trajectory>) {
    const Eigen::VectorXd points = value.control_points().reshaped();
    return Json::array({value.knot_interval(), value.dof(), ToJson(points)});
  } else {
    return value;
  }
}

template <class T>
T FromJson(const Json& in) {
  if constexpr (requires(T value) { Fields(value); }) {
    T value;
    std::size_t i = 0;
    std::apply(
        [&]<class... Field>(Field&... field) { ((field = FromJson<Field>(in.at(i++))), ...); },
        Fields(value));
    return value;
  } else if constexpr (kIsOptional<T>) {
    return in.is_null() ? T() : T(FromJson<typename T::value_type>(in));
  } else if constexpr (Is<T, Findings>) {
    Findings items;
    for (const Json& item : in) items.push_back(FromJson<arms::franka::Finding>(item));
    return items;
  } else if constexpr (Is<T, Eigen::VectorXd>) {
    const auto numbers = in.get<std::vector<double>>();
    return Eigen::VectorXd::Map(numbers.data(), std::ssize(numbers));
  } else if constexpr (Is<T, arms::Trajectory>) {
    const int joints = in.at(1);
    const auto points = FromJson<Eigen::VectorXd>(in.at(2));
    if (joints < 1 || points.size() % joints != 0) throw std::invalid_argument("a point is cut");
    return {in.at(0).get<double>(), points.reshaped(joints, points.size() / joints)};
  } else {
    return in.get<T>();
  }
}

}  // namespace

template <class Message>
std::string Encode(const Message& message) {
  return ToJson(message).dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

template <class Message>
Message Decode(const std::string& line) {
  constexpr std::size_t kLongestQuote = 60;
  try {
    return FromJson<Message>(Json::parse(line));
  } catch (const std::exception&) {
    throw std::runtime_error("a message made no sense: " + line.substr(0, kLongestQuote));
  }
}

template std::string Encode(const Commission&);
template std::string Encode(const Order&);
template std::string Encode(const Report&);
template std::string Encode(const Findings&);
template Commission Decode(const std::string&);
template Order Decode(const std::string&);
template Report Decode(const std::string&);
template Findings Decode(const std::string&);

}  // namespace tandem::robot::driver_protocol
