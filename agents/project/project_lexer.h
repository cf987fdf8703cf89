#pragma once

#include <string_view>

#include "agents/agentspeak/lexer.h"
#include "agents/project/project.h"

namespace tandem {

/// Reads what both kinds of project file have. Their words, strings and comments are AgentSpeak's.
class ProjectLexer : public agentspeak::Lexer {
 public:
  using Lexer::Lexer;

  [[nodiscard]] bool AtWordPart() const;
  /// Tokens with no space between them, as in `jia.Dist` and `./src/bob.asl`.
  /// @param what For the report, if there is none.
  Project::Mention ReadWord(std::string_view what);
  /// The same, or a string.
  Project::Mention ReadText(std::string_view what);
  /// With any arguments that it has in brackets.
  Project::Mention ReadClass();
  /// A belief or a goal, with variables of its own.
  Term ReadLiteral();

 private:
  Term ReadArgument();
};

// The two kinds. Each throws `InputError` for the first mistake.
[[nodiscard]] Project ReadMas2j(SourceFile file);
[[nodiscard]] Project ReadJcm(SourceFile file);

/// A folder that a project names, from the one that its `file` is in.
[[nodiscard]] std::filesystem::path FolderFrom(const SourceFile& file, std::string folder);

}  // namespace tandem
