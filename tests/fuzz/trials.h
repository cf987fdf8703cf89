#pragma once

#include <string>
#include <vector>

namespace tandem::testing {

/// Gives `text` to each reader of AgentSpeak: as a program, as a project, and as a term. Refusing
/// it is fine. Whatever is read must also be checked, and be printed so that it reads back.
/// @throws std::exception if any of that goes wrong.
void TryReaders(const std::string& text);

/// The same for all that reads from a network: messages, content, envelopes, stanzas and answers.
void TryNetworkReaders(const std::string& text);
/// One of each of those.
[[nodiscard]] std::vector<std::string> NetworkSamples();
/// Answers with a term that no parser would make: an operator, with parts of the wrong kinds.
[[nodiscard]] std::vector<std::string> AnswersWithOddTerms();

}  // namespace tandem::testing
