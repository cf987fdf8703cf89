// The string form of messages, and the content languages.

#include <gmock/gmock.h>

#include "agents/fipa/acl.h"
#include "agents/fipa/content.h"
#include "agents/logic/variables.h"
#include "agents/runtime/random.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using fipa::AclMessage;
using fipa::kRdf0;
using fipa::kSl0;
using fipa::ReadAcl;
using fipa::ReadContent;
using fipa::WriteContent;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Acl, EveryPerformativeAndParameterReadsBackAsItWasWritten) {
  const fipa::AgentId bob{"bob@P", {"http://a:1/acc", "http://b:2/acc"}, {{"ams@P"}}};
  ASSERT_EQ(fipa::kPerformatives.size(), 22);
  for (const std::string_view performative : fipa::kPerformatives) {
    const AclMessage message{std::string(performative),
                             {"ann@Q"},
                             {bob, {"cy@P"}},
                             {bob},
                             "((say \"hi\"))",
                             "fipa-sl0",
                             "UTF-8",
                             "two words",
                             "fipa-request",
                             "12ab-uuid",
                             "-x",
                             "0x1F",
                             fipa::Date(1'767'225'600'123ms),
                             {{"own", "1"}}};
    EXPECT_EQ(ReadAcl(WriteAcl(message)), message);
    EXPECT_EQ(fipa::WithHyphens(fipa::WithUnderscores(performative)), performative);
  }
}

TEST(Acl, AnyContentReadsBackByteForByte) {
  Random random(1, "content");
  constexpr std::string_view kAwkward = "\\\"#() \n1a\xC3\xA9";
  for (int trial = 0; trial < 2000; ++trial) {
    AclMessage message{.performative = "inform", .language = "after it"};
    for (std::size_t left = random.Index(8); left > 0; --left) {
      message.content += kAwkward[random.Index(kAwkward.size())];
    }
    ASSERT_EQ(ReadAcl(WriteAcl(message)), message) << WriteAcl(message);
  }
}

TEST(Acl, WhatJadeWouldRejectIsWrittenInQuotesAndTimesInUtc) {
  const std::string text = fipa::WriteAcl({.performative = "cfp",
                                           .receivers = {{"bob@P"}},
                                           .content = "12",
                                           .conversation_id = "12ab",
                                           .reply_by = fipa::Date(1'767'225'600'123ms)});
  EXPECT_EQ(text,
            "(cfp\n :receiver (set (agent-identifier :name bob@P))\n :content \"12\"\n"
            " :conversation-id \"12ab\"\n :reply-by 20260101T000000123Z)");
}

TEST(Acl, TheLooserFormsOfTextbooksAreRead) {
  const AclMessage message = ReadAcl(
      R"((INFORM :Sender bob :receiver (agent-identifier :name al) :content (price  book "a\nb")
          :reply-with one :reply-with two :reply-by +00000000T000005000) and more)",
      fipa::Date(1s));
  EXPECT_EQ(message, (AclMessage{.performative = "inform",
                                 .sender = {"bob"},
                                 .receivers = {{"al"}},
                                 .content = R"((price book "a\nb"))",
                                 .reply_with = "two",
                                 .reply_by = fipa::Date(6s)}));
}

TEST(Acl, AMistakeIsToldWithItsPlace) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"(shout)", "at byte 2: 'shout' is no performative"},
           {"(inform :foo bar)", "at byte 9: there is no parameter :foo"},
           {"(inform :content \"open)", "at byte 18: this string is never closed"},
           {"(inform :content #9\"abc)", "at byte 18: expected #LENGTH"},
           {"(inform :reply-by soon)", "at byte 19: expected a time"},
           {"(inform :sender (agent-identifier))", "has no :name"},
           {std::string(100'000, '('), "nests more than 100 deep"}}) {
    EXPECT_THAT([&text = text] { static_cast<void>(ReadAcl(text)); },
                ThrowsMessage<LogicError>(HasSubstr(cause)));
  }
}

TEST(Sl, EachKindOfExpressionMapsToATermAndBack) {
  for (const auto& [text, term] : std::vector<std::pair<std::string, Term>>{
           {"((on a \"two words\" -1.5))", "on(a, \"two words\", -1.5)"_t},
           {"((Book :price 3 :title Emma))", "'Book'[price(3), title('Emma')]"_t},
           {"((has (sequence 1 2) (set a) (set)))", "has([1, 2], set([a]), set([]))"_t},
           {"((action bob (get-description)))", "action(bob, 'get-description')"_t},
           {"((search (df-agent-description)))", "search('df-agent-description')"_t},
           {"((done x) not-registered)", "tuple(done(x), 'not-registered')"_t},
           {"((at 20260101T000000000Z +00000001T000000500))",
            "at('date-time'(1767225600000), 'relative-time'(86400500))"_t},
           {"((iota ?x0 (stock ?x1 ?x0)))", "iota(N, stock(_, N))"_t}}) {
    EXPECT_EQ(Generalise(ReadContent(kSl0, text)).term, Generalise(term).term);
    EXPECT_EQ(WriteContent(kSl0, term), text);
  }
}

TEST(Sl, JadesNumbersAreReadAndABeliefsSourceIsNotWritten) {
  EXPECT_EQ(ReadContent("FIPA-SL", "((n 5L 1.5F 0x1F +2e3))"), "n(5, 1.5, 31, 2000)"_t);
  EXPECT_EQ(WriteContent(kSl0, "on(a)[source(bob), since(3)]"_t), "((on a :since 3))");
  EXPECT_THAT([] { static_cast<void>(ReadContent(kSl0, "((a :b))")); },
              ThrowsMessage<LogicError>(HasSubstr("at byte 5: :b has no value")));
  EXPECT_THROW(static_cast<void>(WriteContent(kSl0, "open([1 | Rest])"_t)), LogicError);
}

TEST(Rdf, ActionsAndPropositionsAreReadAsOtherPlatformsWriteThem) {
  EXPECT_EQ(ReadContent(kRdf0, R"(<?xml version="1.0"?>
      <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:f="http://www.fipa.org/schemas/fipa-rdf0#">
        <f:Action r:ID="a1"><f:actor>kim</f:actor><f:act>open</f:act>
          <f:argument><r:bag><r:li>door1</r:li><r:li>door2</r:li></r:bag></f:argument></f:Action>
        <f:Proposition><r:subject>Emma</r:subject><r:predicate r:resource="http://example.org/s#author"/>
          <r:object>Homer</r:object><f:belief>false</f:belief></f:Proposition>
      </r:RDF>)"),
            R"(tuple(action(kim, open("door1", "door2")), ~author("Emma", "Homer")))"_t);
}

TEST(Rdf, TermsOfEveryShapeReadBackAndTextStaysText) {
  for (const Term& term :
       {"on(a, 2.5)"_t, "~on(\"<a> & b\", [1, \"1\", x])"_t,
        "action(kim, sell(book[title(\"Emma\")]))"_t, "done(action(kim, rest))"_t,
        "result(action(kim, count([a])), set([3]))"_t, "p(1, 2, 3)"_t, "ready"_t,
        "description[about(\"urn:x\"), colour(red)]"_t, "\" \""_t, "7"_t, "[]"_t}) {
    EXPECT_EQ(ReadContent(kRdf0, WriteContent(kRdf0, term)), term) << WriteContent(kRdf0, term);
  }
  EXPECT_THROW(static_cast<void>(WriteContent(kRdf0, "on(X, a)"_t)), LogicError);
  EXPECT_THROW(static_cast<void>(ReadContent(kRdf0, "<rdf:RDF><open></rdf:RDF>")), LogicError);
}

TEST(Content, AnyOtherLanguagePassesAsText) {
  EXPECT_EQ(ReadContent("KIF", "(a ?b"), Term::String("(a ?b"));
  EXPECT_EQ(WriteContent("KIF", Term::String("(a ?b")), "(a ?b");
}

}  // namespace
}  // namespace tandem::testing
