#include "scenarios/launcher/reader/gateway_reader.h"

#include <fmt/format.h>

#include "agents/gateway/gateway.pb.h"
#include "agents/remote/endpoint.h"
#include "agents/runtime/fipa_frames.h"
#include "agents/runtime/management.h"

namespace tandem::launcher {
namespace {

using Names = std::vector<std::string>;

// `Parse` throws what is wrong with the text.
template <class Parse>
std::string ReadChecked(const Setting& setting, Parse parse) {
  std::string text = setting.Text();
  try {
    static_cast<void>(parse(text));
  } catch (const std::runtime_error& error) {
    setting.Fail(error.what(), "");
  }
  return text;
}

std::string ReadEndpoint(const std::optional<Setting>& setting, const char* usual) {
  if (!setting) return usual;
  if (remote::Endpoint::Parse(ReadChecked(*setting, remote::Endpoint::Parse)).port == 0) {
    setting->Fail("the port cannot be 0", "peers must know it");
  }
  return setting->Text();
}

std::string ReadIdentity(const Setting& setting, std::string_view example) {
  std::string text = setting.Text();
  const std::size_t at = text.find('@');
  if (at == 0 || at == std::string::npos || at + 1 == text.size() ||
      text.find_first_of(" \t\r\n") != std::string::npos) {
    setting.Fail(fmt::format("expected a name such as {}, not '{}'", example, text), "");
  }
  return text;
}

std::string ReadAccount(const Setting& setting) {
  if (setting.Text().find('/') != std::string::npos) {
    setting.Fail("an account has no resource", "leave out the '/' and what follows it");
  }
  return ReadIdentity(setting, "bob@localhost");
}

std::string ReadExistingFile(const Setting& setting) {
  std::error_code absent;
  if (!std::filesystem::exists(setting.Path(), absent)) {
    setting.Fail("there is no file " + setting.Path().string(),
                 "its path is taken from the scenario's folder");
  }
  return std::filesystem::absolute(setting.Path());
}

class GatewayReader {
 public:
  explicit GatewayReader(const Names& agents) : agents_(agents) {}

  [[nodiscard]] const Names& peers() const { return peers_; }

  gateway::Setup ReadHttp(const Section& section) {
    gateway::Setup setup;
    setup.set_endpoint(ReadEndpoint(section.Optional("listen"), "127.0.0.1:7779"));
    const auto platform = section.Optional("platform");
    setup.set_platform(platform ? platform->Text() : "tandem");
    if (const auto url = section.Optional("url")) {
      setup.set_url(ReadChecked(*url, remote::ParseUrl));
    } else if (const std::string host = remote::Endpoint::Parse(setup.endpoint()).host;
               host == "0.0.0.0" || host == "::") {
      section.Required("listen").Fail("peers cannot write to this address", "give theirs as 'url'");
    }
    Names servable = agents_;
    servable.insert(servable.end(), {Management::kFacilitator, Management::kManager});
    for (const Setting& agent : section.Required("agents").Items()) {
      setup.add_locals()->set_name(agent.OneOf(servable, "agent"));
    }
    for (const auto& [name, setting] : NamedAtLeastOne(section.Required("peers"))) {
      const Section peer(setting);
      if (Lowered(peer.Required("name").Text()).ends_with('@' + Lowered(setup.platform()))) {
        peer.Required("name").Fail("this is a name on the gateway's own platform",
                                   "give the gateway another 'platform'");
      }
      AddPeer(setup, name, setting, ReadIdentity(peer.Required("name"), "buyer@platform"))
          .set_url(ReadChecked(peer.Required("url"), remote::ParseUrl));
    }
    return setup;
  }

  gateway::Setup ReadXmpp(const Section& section) {
    gateway::Setup setup;
    setup.set_endpoint(ReadEndpoint(section.Optional("server"), "127.0.0.1:5222"));
    if (const auto file = section.Optional("certificates"))
      setup.set_certificates(ReadExistingFile(*file));
    for (const auto& [name, setting] : NamedAtLeastOne(section.Required("agents"))) {
      if (std::ranges::count(agents_, name) == 0)
        setting.Fail("there is no agent called " + name, Suggest(name, agents_));
      *setup.add_locals() = ReadLocal(name, setting);
    }
    for (const auto& [name, setting] : NamedAtLeastOne(section.Required("peers"))) {
      AddPeer(setup, name, setting, ReadAccount(setting));
    }
    return setup;
  }

 private:
  static Setting::Entries NamedAtLeastOne(const Setting& setting) {
    Setting::Entries entries = setting.Named();
    if (entries.empty())
      setting.Fail(setting.path() + " is empty", "a gateway serves only those listed");
    return entries;
  }

  // A report shows the line that it is about, so none may be about a line with a password.
  static gateway::Setup::Local ReadLocal(const std::string& name, const Setting& setting) {
    if (setting.Find("password")) {
      throw InputError(fmt::format(
          "{}: error: {} has a password, which recordings of the scenario would keep\nhint: use "
          "password_file or password_variable",
          setting.file().name, setting.path()));
    }
    const Section section(setting);
    gateway::Setup::Local local;
    local.set_name(name);
    local.set_account(ReadAccount(section.Required("account")));
    const auto file = section.Optional("password_file");
    const auto variable = section.Optional("password_variable");
    if (file.has_value() == variable.has_value()) {
      setting.Fail("an account needs one source for its password",
                   "give password_file or password_variable");
    }
    file ? local.set_password_file(ReadExistingFile(*file))
         : local.set_password_variable(variable->Text());
    return local;
  }

  gateway::Setup::Peer& AddPeer(gateway::Setup& setup, const std::string& name,
                                const Setting& setting, const std::string& identity) {
    if (std::ranges::count(agents_, name) + std::ranges::count(peers_, name) > 0 ||
        Management::Serves(name)) {
      setting.Fail("the name " + name + " is taken", "a peer is known to plans as an agent is");
    }
    for (const gateway::Setup::Peer& other : setup.peers()) {
      if (Lowered(other.identity()) == Lowered(identity))
        setting.Fail(identity + " is " + other.name() + " already", "");
    }
    peers_.push_back(name);
    gateway::Setup::Peer& peer = *setup.add_peers();
    peer.set_name(name);
    peer.set_identity(identity);
    return peer;
  }

  const Names& agents_;
  Names peers_;
};

}  // namespace

Names ReadGateways(const Section& section, const Names& agents, Scenario& scenario) {
  const auto given = section.Optional("gateways");
  if (!given) return {};
  const Section gateways(*given);
  GatewayReader reader(agents);
  if (const auto http = gateways.Optional("http")) {
    scenario.gateways.push_back({"http", reader.ReadHttp(Section(*http)).SerializeAsString()});
  }
  if (const auto xmpp = gateways.Optional("xmpp")) {
    scenario.gateways.push_back({"xmpp", reader.ReadXmpp(Section(*xmpp)).SerializeAsString()});
  }
  return reader.peers();
}

}  // namespace tandem::launcher
