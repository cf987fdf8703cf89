#include "scenarios/launcher/reader/scenario_keys.h"

#include <numbers>

#include "agents/robot/cell/faults.h"
#include "vision/palette.h"

namespace tandem::launcher::types {
namespace {

using Keys = std::vector<ValueType::Key>;

constexpr double kOneDegree = std::numbers::pi / 180;

ValueType Pair(const ValueType& item) { return List(item, 2, 2); }
ValueType Triple(const ValueType& item) { return List(item, 3, 3); }
ValueType OneOrMany(const ValueType& item) { return Either(item, List(item, 1)); }
ValueType Coordinate() { return Length(-kFarthest, kFarthest); }
ValueType Point() { return List(Coordinate(), 2, 3); }
ValueType Corners(const ValueType& coordinate) { return List(Pair(coordinate), 3, 100); }
ValueType Yaw() { return Angle(-360 * kOneDegree, 360 * kOneDegree); }
ValueType Names() { return List(Text()); }

ValueType Colour() {
  std::vector<std::string> names;
  for (const vision::NamedColour& colour : vision::kPalette) names.emplace_back(colour.name);
  return Choice("colour", names);
}

ValueType Table() {
  const double tilt = 3 * kOneDegree;
  return Map({{"at", Point(), "The centre of its top"},
              {"size", Pair(Length(0.05, 2 * kFarthest)), "Its extent in x and y"},
              {"flaws",
               Map({{"shift", Triple(Length(-0.02, 0.02)), "Along x, y and z"},
                    {"turn", Triple(Angle(-tilt, tilt)), "About x, y and z"}}),
               "How it really lies"}});
}

ValueType Conveyor() {
  return Map({{"at", Point(), "The centre of its belt"},
              {"size", Pair(Length(0.1, 2 * kFarthest)), "Its extent in x and y"},
              {"velocity", Pair(Speed(-0.15, 0.15)), "Of its belt, along x or along y"}});
}

ValueType Obstacle() {
  return Map({{"at", Point(), "The centre of its base"},
              {"size", Triple(Length(0.005, 10)), "Its extent in x, y and z"}});
}

ValueType Shape() {
  return Map({{"outline", Corners(Length(-1, 1)), "The corners of its top face"},
              {"height", Length(0.01, 0.05), "With an outline"},
              {"mesh", Text(), "A file, in place of those two. Its top must be flat."},
              {"scale", Number(1e-6, 1e3), "Of the mesh: 0.001 if it is in millimetres"},
              {"taught", Truth(), "Whether detectors know it from the start"}});
}

ValueType Camera() {
  const double tilt = 30 * kOneDegree;
  return Map(
      {{"at", Triple(Coordinate()), "Its place, in the world or on its arm"},
       {"yaw", Yaw(), "Its turn about its own axis"},
       {"arm", Text(), "The arm that it rides on, looking along the tool"},
       {"link", Text(), "The link that it is fixed to, if that is not the flange"},
       {"field_of_view", Angle(5 * kOneDegree, 150 * kOneDegree), "Vertical"},
       {"resolution", Pair(Integer(32, 4096)), "Width and height"},
       {"calibration", Text(), "A file from ROS, OpenCV or `tandem calibrate`"},
       {"source", Text(), "A real camera's device, URL, files or Python program"},
       {"flaws",
        Map({{"shift", Triple(Length(-0.5, 0.5)), "Along x, y and z"},
             {"turn", Triple(Angle(-tilt, tilt)), "About x, y and z"},
             {"distortion", Either(Number(-1, 1), List(Number(-1, 1), 1, 5)), "k1, k2, p1, p2, k3"},
             {"noise", Number(0, 50), "In grey levels"},
             {"depth", Truth(), "Whether it gives any"},
             {"depth_holes", Number(0, 1), "The share of pixels with no depth"}}),
        "How a simulated one falls short"}});
}

ValueType Place(const Keys& more = {}) {
  Keys keys = {{"at", Pair(Coordinate()), "Its centre, on a table or a conveyor"},
               {"size", Pair(Length(0, 2)), "Its extent in x and y"}};
  keys.insert(keys.end(), more.begin(), more.end());
  return Map(keys);
}

// The ranges are those in which the detector finds pieces and the planner clears them.
ValueType Feeder() {
  return Place({{"shapes", List(Text(), 1), "What it draws each piece from"},
                {"colours", List(Colour(), 1), "Likewise"},
                {"diameter", Pair(Length(0.04, 0.09)), "The range, for a built-in shape"},
                {"height", Pair(Length(0.01, 0.05)), "Likewise"},
                {"scatter", Length(0, 1), "How far a piece may be off centre, in x and in y"},
                {"delay", Seconds(0, 3600), "From being clear to the next piece"},
                {"by_hand", Truth(), "Whether a person must load each piece"}});
}

ValueType Bin() {
  return Place({{"shape", Text(), "What belongs in it; `unknown` makes it a reject bin"},
                {"wall_height", Length(0.002, 0.05), "Of its four walls"}});
}

ValueType Tray() {
  const ValueType order = Map({{"shape", Text(), "Any, if it is left out"},
                               {"colour", Colour(), "Likewise"},
                               {"angle", Yaw(), "Likewise"}});
  return Map({{"at", Pair(Coordinate()), "Its centre, on a table"},
              {"grid", Pair(Integer(1, 20)), "How many slots it has along x and along y"},
              {"pitch", Length(0.05, 0.5), "The side of a slot"},
              {"order", List(order, 1, 400), "What belongs in each slot"}});
}

ValueType Robot() {
  const Keys limits = {{"speed", Angle(1e-3, 1e3), "A second"},
                       {"acceleration", Angle(1e-3, 1e4), "A second, squared"},
                       {"jerk", Angle(1e-3, 1e7), "A second, cubed"},
                       {"effort", Number(1e-3, 1e6), "In newton metres, or newtons"}};
  return Either(Text(),
                Map({{"urdf", Text(), "A shipped robot's name, or a file"},
                     {"flange", Text(), "The link whose z axis the tool lies along"},
                     {"packages", Names(), "Folders in which to look for `package://` paths"},
                     {"limits", Map(limits), "For every joint, in place of the file's"},
                     {"joints", Named(Map(limits)), "The same, for one joint each"}}));
}

ValueType Tool() {
  const ValueType kind = Choice("tool", {"suction", "hand", "none"});
  return Either(kind, Map({{"kind", kind, "A cup, the Franka Hand, or the bare flange"},
                           {"length", Length(0.04, 0.5), "From the flange to the tip"},
                           {"radius", Length(0.002, 0.05), "Of a cup"},
                           {"max_force", Number(0, 1000), "A cup's hold or a Hand's squeeze"}}));
}

ValueType Arm() {
  return Map({{"robot", Robot(), "A shipped robot's name, a URDF file, or a map"},
              {"at", Point(), "Its base"},
              {"yaw", Yaw(), "Of its base"},
              {"tool", Tool(), "What its flange carries"},
              {"speed", Number(0.02, 1), "The share of its top speed"},
              {"park", Triple(Coordinate()), "Where its tool starts and waits"},
              {"places", Names(), "The places, feeders, bins and trays that it serves"},
              {"working_space", Corners(Coordinate()), "An outline that all of it stays inside"},
              {"driver", Text(), "`simulated`, `franka`, or one that a library adds"},
              {"address", Text(), "For its driver"},
              {"realtime", Choice("choice", {"required", "waived"}), "For the Franka driver"},
              {"payload",
               Map({{"mass", Number(0, 3), "In kilograms"},
                    {"centre", Triple(Length(-0.5, 0.5)), "In the flange's frame"}}),
               "What it carries besides the end effector that is set up in Desk"},
              {"collision_force", Number(1, 100), "In newtons, at which its reflex trips"},
              {"collision_torque", Number(1, 100), "Likewise, in newton metres"},
              {"contact_force", Number(1, 50), "In newtons, which ends a descent"},
              {"automatic_recoveries", Integer(0, 100), "Reflexes that its driver may clear"},
              {"inject", Names(), "Faults for its emulator to cause"}});
}

ValueType Agent() {
  return Map({{"plans", Text(), "Its AgentSpeak file, unless its behaviours are all that it needs"},
              {"python", Text(), "A Python program that is the agent, or works beside its plans"},
              {"arm", Text(), "The arm that it, and only it, commands"},
              {"person",
               Map({{"stations", List(Point(), 1), "Where the hand may start from"},
                    {"places", Names(), "Those that the hand may go to"}}),
               "Makes it a person"},
              {"beliefs", Names(), "Literals that it starts with"},
              {"contacts", Names(), "Agents whose presence it follows"},
              {"watches", Names(), "Places that it looks at while its tool is empty"},
              {"lookout", Names(), "Zones in which a hand makes it brake its arm"},
              {"behaviours", Names(), "Those of the libraries that it runs"},
              {"detector", Text(), "One that a library adds, or a Python program"}});
}

ValueType Fault() {
  std::vector<std::string> kinds;
  for (const robot::FaultKind& kind : robot::kFaultKinds) kinds.emplace_back(kind.name);
  return Map({{"kind", Choice("fault", kinds), "Its name, if this is left out"},
              {"target", OneOrMany(Text()), "What it strikes, or a list to draw from"},
              {"at", OneOrMany(Seconds(0, 1e7)), "When"},
              {"chance", Share(), "Of one such fault for each piece that is fed"},
              {"lasts", Seconds(1e-3, 3600), "For a link or a camera"},
              {"delay", Seconds(1e-3, 3600), "For a slow link or a late frame"},
              {"turns", Integer(0, 1e6), "That an agent takes before it is killed"}});
}

ValueType Gateways() {
  const ValueType peer = Map(
      {{"name", Text(), "Its full one, as in buyer@platform"}, {"url", Text(), "Of its platform"}});
  const ValueType account =
      Map({{"account", Text(), "As in cell@localhost"},
           {"password_file", Text(), "A file whose first line it is"},
           {"password_variable", Text(), "Or else a variable of the environment"}});
  return Map({{"http",
               Map({{"listen", Text(), "HOST:PORT"},
                    {"url", Text(), "At which peers reach that"},
                    {"platform", Text(), "What follows the @ in its agents' names"},
                    {"agents", List(Text(), 1), "Those that it serves; `df` and `ams` too"},
                    {"peers", Named(peer), "By the names that plans use"}}),
               "To FIPA platforms, such as JADE"},
              {"xmpp",
               Map({{"server", Text(), "HOST:PORT"},
                    {"certificates", Text(), "A file of those to trust, in place of the system's"},
                    {"agents", Named(account), "Those that it serves"},
                    {"peers", Named(Text()), "Their accounts, by the names that plans use"}}),
               "To SPADE agents"}});
}

ValueType Workspace() {
  const ValueType artifact =
      Map({{"class", Text(), "As in tandem.Barrier(3), with any arguments"},
           {"focused_by", Names(), "Agents that observe it from the start"}});
  return Map({{"artifacts", Named(artifact), "Those that it starts with"},
              {"agents", Names(), "Those that join it, besides its artifacts' observers"},
              {"restrict", Named(Names()), "For an operation, the only roles that may do it"}});
}

ValueType Organisation() {
  const ValueType group = Map({{"type", Text(), "Its specification in the file"},
                               {"players", Named(OneOrMany(Text())), "The roles of each agent"},
                               {"responsible_for", Names(), "Schemes, once it is well formed"},
                               {"parent", Text(), "An earlier group that it is a subgroup of"},
                               {"owner", Text(), "The one agent that may administer it"}});
  const ValueType scheme = Map({{"type", Text(), "Its specification in the file"},
                                {"owner", Text(), "The one agent that may administer it"}});
  return Map({{"file", Text(), "Its Moise XML"},
              {"groups", Named(group), "Those that it starts with"},
              {"schemes", Named(scheme), "Likewise"}});
}

// Those that a template may have too.
Keys Parts() {
  return {{"agents", Named(Agent()), "Each is a process"},
          {"tables", Named(Table()), "Level surfaces"},
          {"conveyors", Named(Conveyor()), "Surfaces that move"},
          {"obstacles", Named(Obstacle()), "Boxes that arms go round"},
          {"cameras", Named(Camera()), "Fixed ones look straight down"},
          {"feeders", Named(Feeder()), "Places that present pieces"},
          {"places", Named(Place()), "Where pieces are picked up or set down"},
          {"bins", Named(Bin()), "Places with walls, for one shape each"},
          {"trays", Named(Tray()), "Grids of places, for one piece each"},
          {"zones", Named(Map({{"outline", Corners(Coordinate()), "Its corners"}})),
           "Columns that one arm or person may enter at a time"},
          {"arms", Named(Arm()), "Serial arms"}};
}

ValueType Copies() {
  return Map({{"of", Text(), "A template"},
              {"count", Integer(0, 100), "How many"},
              {"first", Integer(0, 1e6), "What `<i>` is in the first"},
              {"at", Pair(Coordinate()), "Where the first has its origin"},
              {"yaw", Yaw(), "How they are turned, by whole quarters"},
              {"step", Pair(Coordinate()), "From one's origin to the next one's"}});
}

ValueType Whole() {
  Keys keys = {
      {"format", Integer(1, 1000), "The version of this format"},
      {"extends", Text(), "A scenario to start from"},
      {"pieces", Integer(1, 1e6), "How many the feeders present between them"},
      {"goal", Text(), "A formula over the referee's facts"},
      {"rules", Text(), "AgentSpeak rules that the goal may use"},
      {"patience", Seconds(1, 1e6), "The run ends after this long with no progress"},
      {"stall_warning", Seconds(1, 1e6), "It says why once no piece has moved for this long"},
      {"restarts", Integer(0, 1e6), "How often each agent is restarted"},
      {"remote", Names(), "Agents, real cameras or `cell`, which join from other machines"},
      {"grace", Seconds(2, 3600), "How long the clock waits for one of those that is silent"},
      {"gateways", Gateways(), "To agents that are not Tandem's"},
      {"libraries", Names(), "Shared libraries of your own C++"},
      {"environment", Text(), "A Python program that does the agents' external actions"},
      {"workspaces", Named(Workspace()), "Where agents share artifacts"},
      {"organisations", Named(Organisation()),
       "Roles and joint plans, each in a workspace of its name"},
      {"shapes", Named(Shape()), "Kinds of piece, besides the built-in ones"},
      {"templates", Named(Map(Parts())), "Groups of parts, with `<i>` in their names"},
      {"copies", Named(Copies()), "Rows of copies of templates"},
      {"faults", Named(Fault()), "What is made to go wrong"}};
  for (ValueType::Key& part : Parts()) keys.push_back(std::move(part));
  return Map(keys);
}

}  // namespace
}  // namespace tandem::launcher::types

const tandem::launcher::ValueType& tandem::launcher::ScenarioType() {
  static const ValueType kType = types::Whole();
  return kType;
}
