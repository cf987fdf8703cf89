#include "agents/debugger/cpp_listing.h"

#include <system_error>

#include "agents/agentspeak/diagnostic.h"
#include "agents/plans/draft.h"

namespace tandem::debugger {

std::map<std::string, observed::File> ListCppPlans(const PlanLibrary& plans,
                                                   const std::string& agent) {
  std::map<std::string, std::map<int, std::string>> heads;
  for (const auto& plan : plans.all()) {
    if (dynamic_cast<const plans::internal::CppBody*>(plan->body.get()) == nullptr) continue;
    heads[plan->position.file.name()].try_emplace(
        plan->position.line, ToString(plan->trigger) +
                                 (plan->context ? " : " + ToString(plan->context) : "") +
                                 " <- cpp_body.");
  }
  std::map<std::string, observed::File> files;
  for (const auto& [path, by_line] : heads) {
    observed::File& file = files[path];
    file.add_agents(agent);
    try {
      file.set_text(ReadSourceFile(path).text);
    } catch (const std::system_error&) {
      int lines = 1;
      for (const auto& [line, head] : by_line) {
        file.mutable_text()->append(line - std::exchange(lines, line), '\n').append(head);
      }
    }
  }
  return files;
}

}  // namespace tandem::debugger
