#include "tests/fuzz/trials.h"

#include <system_error>

#include "agents/agentspeak/check/checker.h"
#include "agents/agentspeak/parser.h"
#include "agents/agentspeak/plan_terms.h"
#include "agents/logic/variables.h"
#include "agents/project/project.h"

namespace tandem::testing {
namespace {

SourceFile FindNothing(const std::string& /*name*/, const std::filesystem::path& /*near*/) {
  throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
}

void TryProgram(const std::string& text) {
  const agentspeak::Syntax syntax =
      agentspeak::ParseSyntax({"a.asl", text}, agentspeak::StandardActions(), FindNothing);
  static_cast<void>(Report(agentspeak::CheckAll(syntax, {agentspeak::StandardActions()}), syntax));
  for (const auto& plan : agentspeak::Compile(syntax).plans) {
    try {
      static_cast<void>(ToString(agentspeak::PlanTermOf(*plan)));
    } catch (const LogicError&) {
      // A body can be too long to be a term, and then the action that asked for it fails.
    }
  }
}

void TryProject(const std::string& text) { static_cast<void>(ReadProject({"a.mas2j", text})); }

void TryJacamo(const std::string& text) { static_cast<void>(ReadProject({"a.jcm", text})); }

void TryMoise(const std::string& text) {
  static_cast<void>(Describe(organisation::ReadSpecification({"a.xml", text}, FindNothing)));
}

void TryTerm(const std::string& text) {
  const Term term = agentspeak::ParseTerm(text);
  const std::string printed = ToString(term);
  std::string fault = "it reads back as another term";
  try {
    if (Generalise(agentspeak::ParseTerm(printed)).term == Generalise(term).term) return;
  } catch (const InputError& error) {
    fault = error.what();
  }
  // Printing adds brackets, which count toward the reader's limit.
  if (fault.find("nests more than") == std::string::npos) {
    throw std::logic_error(printed + ": " + fault);
  }
}

}  // namespace

void TryReaders(const std::string& text) {
  for (const auto trial : {TryProgram, TryProject, TryJacamo, TryMoise, TryTerm}) {
    try {
      trial(text);
    } catch (const InputError&) {
      // That is how a reader says no.
    }
  }
}

}  // namespace tandem::testing
