#include <gmock/gmock.h>

#include "agents/logic/variables.h"
#include "tests/support/random_terms.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string ErrorIn(const SourceFile& file) {
  try {
    static_cast<void>(agentspeak::ParseProgram(file));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string ErrorIn(const std::string& text) { return ErrorIn({"a.asl", text}); }

TEST(Parser, ReadsBackWhatWasPrinted) {
  RandomTerms terms(5, RandomTerms::Variety::kAwkward);
  for (int i = 0; i < 10000; ++i) {
    const Term term = terms.Draw();
    const Term read = agentspeak::ParseTerm(ToString(term));
    ASSERT_EQ(Generalise(read).term, Generalise(term).term);
  }
}

TEST(Parser, GivesOperatorsJasonsPrecedence) {
  EXPECT_EQ(ToString("not a & B < C + D * E ** F | g"_t), "((not (a) & (B < (C+(D*(E**F))))) | g)");
}

TEST(Parser, AnErrorShowsTheFileThePlaceTheLineAndAHint) {
  EXPECT_EQ(ErrorIn("+!go <-\n    .print(\"é\")\n    .print(2)."),
            "a.asl:2:16: error: expected ';' or '.' after this step, found '.print'\n"
            "    2 |     .print(\"é\")\n"
            "      |                ^\n"
            "hint: separate the steps of a plan with ';' and end the plan with '.'");
}

TEST(Parser, NamesEachKindOfMistakeWhereItIs) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"at(home)", "1:9: error: expected '.'"},
      {"go <- true.", "hint: a plan starts with an event"},
      {"Big(1).", "1:1: error: expected a belief, a goal or a plan"},
      {"p([1, 2).", "1:8: error: expected ']'"},
      {"p(\"open).\nq.", "1:3: error: this quotation never ends"},
      {"p. /* open", "1:4: error: this comment never ends"},
      {"+!g : X != 4.", "hint: 'is not equal to' is written \\=="},
      {"+!g : X \\= 4.", "hint: 'is not equal to' is written \\=="},
      {"+!g : X =< 4.", "hint: 'at most' is written <="},
      {"+!g : a && b.", "hint: 'and' is written &"},
      {"+!g : a, b <- c.", "hint: the parts of a context are joined by '&'"},
      {"+!g <- X is 1 + 2.", "hint: = works out sums"},
      {"+!g <- X = 5 % 2.", "a remainder is written 'mod'"},
      {"# note", "hint: a comment starts with '//'"},
      {"p(“x”).", "1:3: error: this character has no meaning"},
      {"p(1e999).", "1:3: error: this number is out of range"},
      {"+!g <- 1 + 2.", "1:8: error: this value is not a step"},
      {"+!g <- if (a) .fail.", "1:15: error: expected '{'"},
      {"{ 3 }", "1:3: error: expected a directive"},
      {"{ inclde(\"b.asl\") }", "did you mean 'include'?"},
      {"{ include(b) }", "1:3: error: include takes the name of a file"},
      {"{ end }", "1:3: error: this ends nothing"},
      {"{ begin namespace(shop) } open.", "error: expected { end }"},
      {"{ namespace(shop, near) }", "1:3: error: this is not how a namespace is declared"},
      {"{ begin dg } +!g. { end }", "hint: docs/agentspeak.md lists the goal patterns"},
      {"{ register_function(half, 1) }", "1:3: error: register_function takes a name"},
      {"+!g <- !.print(1).", "1:9: error: an action cannot be a belief or a goal"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(ErrorIn(text), AllOf(HasSubstr(expected), HasSubstr("\nhint: "))) << text;
  }
}

TEST(Parser, ReportsEveryMistakeInAFileAndNoOthers) {
  const std::string errors = ErrorIn(
      "+!a <- .print(1.\n"
      "+!fine <- .print(\"a. b\").\n"
      "+!b : <- true.\n"
      "p(1, ).\n"
      "+!c <- if (x) { y; z w }; !a.\n"
      "q.\n");
  std::string lines;
  for (std::size_t at = 0; (at = errors.find("a.asl:", at)) != std::string::npos; ++at) {
    lines += errors[errors.find(':', at) + 1];
  }
  EXPECT_EQ(lines, "1345") << errors;
}

TEST(Parser, RefusesNestingPastItsLimit) {
  for (const std::string opener : {"(", "[", "f(", "-", "not ", "a & ", "2 ** ", "X + "}) {
    std::string text = "+!g : ";
    for (int i = 0; i < 100000; ++i) text += opener;
    EXPECT_THAT(ErrorIn(text), HasSubstr("nests more than")) << opener;
  }
}

TEST(Parser, RefusesDirectivesAndIncludesPastTheirLimits) {
  std::string nested;
  for (int i = 0; i < 10000; ++i) nested += "{ begin namespace(n) }\n";
  EXPECT_THAT(ErrorIn(nested), HasSubstr("directives nest more than"));

  // Each file includes the next twice, so the last would be read a million times.
  constexpr int kFiles = 20;
  const ScratchFolder folder;
  for (int i = 0; i < kFiles; ++i) {
    const std::string include = "{ include(\"" + std::to_string(i + 1) + ".asl\") }\n";
    folder.Write(std::to_string(i) + ".asl", include + include);
  }
  folder.Write(std::to_string(kFiles) + ".asl", "last.");
  EXPECT_THAT(ErrorIn(ReadSourceFile(folder / "0.asl")), HasSubstr("includes may number"));
}

TEST(Parser, ADamagedProgramEitherParsesOrGetsALocatedError) {
  const std::string whole =
      ReadSourceFile(TANDEM_SOURCE_DIR "/tests/agents/agentspeak/conformance/if_elif_else.asl")
          .text;
  Random random(6, "damage");
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string text = whole;
    const std::size_t at = random.Index(text.size());
    const std::size_t removed = random.Index(4);
    const char byte =
        i % 2 == 0 ? whole[random.Index(whole.size())] : static_cast<char>(1 + random.Index(255));
    const std::string error = ErrorIn(text.replace(at, removed, 1, byte));
    ASSERT_TRUE(error.empty() ||
                (error.starts_with("a.asl:") && error.find("^\nhint: ") != std::string::npos))
        << error;
    refused += error.empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

TEST(Parser, AFileSavedOnWindowsRunsLikeACleanOne) {
  const ScratchFolder folder;
  folder.Write("a.asl", "\xEF\xBB\xBF// größe\r\n!go.\r\n+!go <-\r\n\t.print(größe, \"é\").\r\n");
  EXPECT_THAT(RunProgram(ReadSourceFile(folder / "a.asl").text), ElementsAre("größeé"));
}

TEST(Parser, RefusesAFileThatIsTooLargeOrIsNotText) {
  const ScratchFolder folder;
  folder.Write("big.asl", std::string(SourceFile::kMaxBytes + 1, ' '));
  folder.Write("wide.asl", std::string("\xFF\xFEp\0.\0", 6));
  const auto refusal = [](const char* cause) {
    return ::testing::ThrowsMessage<std::system_error>(HasSubstr(cause));
  };
  EXPECT_THAT([&] { return ReadSourceFile(folder / "big.asl"); }, refusal("the limit is 4 MiB"));
  EXPECT_THAT([&] { return ReadSourceFile(folder / "wide.asl"); }, refusal("UTF-8"));
}

TEST(Parser, IncludesFilesFromTheFolderOfTheFileThatNamesThem) {
  const ScratchFolder folder;
  folder.Write("main.asl", "{ include(\"lib/one.asl\") }");
  folder.Write("lib/one.asl", "+!one.\n{ include(\"two.asl\") }");
  EXPECT_THAT(ErrorIn(ReadSourceFile(folder / "main.asl")),
              StartsWith(folder / "lib/one.asl:2:3: error: cannot read"));

  folder.Write("lib/two.asl", "+!two.");
  EXPECT_EQ(agentspeak::ParseProgram(ReadSourceFile(folder / "main.asl")).plans.size(), 2);

  folder.Write("lib/two.asl", "{ include(\"../main.asl\") }");
  EXPECT_THAT(ErrorIn(ReadSourceFile(folder / "main.asl")), HasSubstr("main.asl includes itself"));
}

}  // namespace
}  // namespace tandem::testing
