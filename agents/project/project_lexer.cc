#include "agents/project/project_lexer.h"

#include <algorithm>

#include "agents/agentspeak/term_parser.h"
#include "agents/logic/knowledge_base.h"
#include "agents/logic/names.h"

namespace tandem {
namespace {

using TokenKind = agentspeak::Token::Kind;

template <class Parse>
Term ReadValue(agentspeak::Lexer& lexer, Parse parse) {
  agentspeak::TermParser terms(lexer, nullptr);
  const SourcePosition where = lexer.position();
  try {
    const Term pattern = parse(terms);
    return ValueOf({pattern, {}, static_cast<std::uint32_t>(terms.scope().variables.size())});
  } catch (const LogicError& error) {
    lexer.Fail(where, error.what());
  }
}

}  // namespace

bool ProjectLexer::AtWordPart() const {
  return At(TokenKind::kAtom) || At(TokenKind::kVariable) || At(TokenKind::kNumber) || At(".") ||
         At("/") || At("-") || (At(TokenKind::kMark) && IsKeyword(next().text));
}

Project::Mention ProjectLexer::ReadWord(std::string_view what) {
  if (!AtWordPart()) Expected(what);
  Project::Mention word{.position = position()};
  for (long end = word.position.column;
       AtWordPart() && next().line == word.position.line && next().column == end;) {
    end += std::ranges::count_if(next().text, StartsCharacter);
    word.name += Take().text;
  }
  return word;
}

Project::Mention ProjectLexer::ReadText(std::string_view what) {
  if (!At(TokenKind::kString)) return ReadWord(what);
  const SourcePosition where = position();
  return {Take().text, where};
}

Project::Mention ProjectLexer::ReadClass() {
  Project::Mention mention = ReadWord("the name of a class");
  if (Accept("(") && !Accept(")")) {
    do {
      mention.arguments.push_back(ReadArgument());
    } while (Accept(","));
    Expect(")", "to close the arguments", "separate arguments with ','");
  }
  return mention;
}

Term ProjectLexer::ReadArgument() {
  if (At(TokenKind::kVariable)) return Term::Atom(ReadWord("").name);
  return ReadValue(*this, [](agentspeak::TermParser& terms) { return terms.ParseArgument(); });
}

Term ProjectLexer::ReadLiteral() {
  return ReadValue(*this, [](agentspeak::TermParser& terms) {
    return terms.ParseLiteral(/*variable_allowed=*/false);
  });
}

std::filesystem::path FolderFrom(const SourceFile& file, std::string folder) {
  std::ranges::replace(folder, '\\', '/');
  return (std::filesystem::path(file.name).parent_path() / folder).lexically_normal();
}

}  // namespace tandem
