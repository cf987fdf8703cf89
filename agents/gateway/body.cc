#include "agents/gateway/body.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/speech_acts.h"
#include "agents/fipa/content.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {

Term ReadBody(const std::string& language, const std::string& text) {
  if (text.empty()) return Term::String("");
  if (Lowered(language) == Lowered(kAgentSpeak)) {
    try {
      return agentspeak::ParseTerm(text);
    } catch (const InputError& error) {
      const std::string_view report = error.what();
      throw LogicError(std::string(report.substr(0, report.find('\n'))));
    }
  }
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number =
      error == std::errc() && end == text.data() + text.size() && std::isfinite(number);
  return language.empty() && is_number ? Term::Number(number) : fipa::ReadContent(language, text);
}

std::string WriteBody(Message& message, const char* usual) {
  const Term& content = message.content;
  if (!content) return "";
  if (message.language.empty() && !content.is_string() && !content.is_number())
    message.language = usual;
  if (Lowered(message.language) == Lowered(kAgentSpeak)) return ToString(content);
  return fipa::WriteContent(message.language, content);
}

bool IsSpeechAct(Symbol performative) {
  return std::ranges::count(kSpeechActs, performative.name()) > 0;
}

}  // namespace tandem::gateway
