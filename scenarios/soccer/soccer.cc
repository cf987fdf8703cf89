// What the soccer scenarios name.

#include "agents/project/extensions.h"
#include "scenarios/soccer/drill.h"
#include "scenarios/soccer/learner.h"
#include "scenarios/soccer/match.h"

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddEnvironment<soccer::Match>("soccer.Match");
  extensions.AddEnvironment<soccer::Drill>("soccer.Drill");
  extensions.AddAgentClass("soccer.Learner", soccer::AddLearning);
}
