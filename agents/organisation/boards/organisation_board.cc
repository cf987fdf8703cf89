// The board that makes and lists an organisation's other boards.

#include "agents/organisation/boards/group_board.h"
#include "agents/organisation/boards/normative_board.h"
#include "agents/organisation/boards/scheme_board.h"

namespace tandem::organisation {
namespace {

class OrganisationBoard final : public Board {
 public:
  OrganisationBoard() {
    AddOperation("init", &OrganisationBoard::Init);
    AddOperation("createGroup", &OrganisationBoard::CreateGroup);
    AddOperation("createScheme", &OrganisationBoard::CreateScheme);
    AddOperation("createNormativeBoard", &OrganisationBoard::CreateNorms);
    AddOperation("destroyGroup", &OrganisationBoard::DestroyBoard<GroupBoard>);
    AddOperation("destroyScheme", &OrganisationBoard::DestroyBoard<SchemeBoard>);
  }

  void Refresh() override {
    std::set<Term> wanted = {Literal("specification", description_)};
    for (const auto& [board_name, other] : site().workspace.artifacts) {
      const auto* board = dynamic_cast<const Board*>(other->artifact.get());
      if (board == nullptr || board == this || board->registry() != name()) continue;
      if (const auto* group = dynamic_cast<const GroupBoard*>(board)) {
        wanted.insert(Literal("group", board_name, group->spec().name, other->id));
      } else if (const auto* scheme = dynamic_cast<const SchemeBoard*>(board)) {
        wanted.insert(Literal("scheme", board_name, scheme->scheme()->spec().name, other->id));
      } else {
        wanted.insert(Literal("normative_board", board_name, other->id));
      }
    }
    Show(std::move(wanted));
  }

 private:
  void Init(const std::string& file) {
    LoadSpecification(file);
    description_ = Describe(specification());
    set_registry(name());
    Refresh();
  }

  Outcome CreateGroup(const std::string& group, const std::string& type, Term& id) {
    if (specification().FindGroup(type) == nullptr) {
      return Failed(specification().name + " has no group " + type);
    }
    auto& board = AddNeighbour<GroupBoard>(group);
    board.Open(type);
    return List(board, id);
  }

  Outcome CreateScheme(const std::string& scheme, const std::string& type, Term& id) {
    if (FindNamed(specification().schemes, type) == nullptr) {
      return Failed(specification().name + " has no scheme " + type);
    }
    auto& board = AddNeighbour<SchemeBoard>(scheme);
    board.Open(type);
    return List(board, id);
  }

  Outcome CreateNorms(const std::string& board, Term& id) {
    return List(AddNeighbour<NormativeBoard>(board), id);
  }

  Outcome List(const Board& board, Term& id) {
    id = board.site().id;
    Refresh();
    return true;
  }

  template <class Kind>
  Outcome DestroyBoard(const std::string& board_name) {
    Kind* board = Neighbour<Kind>(board_name);
    if (board == nullptr) return Failed(name() + " has no such board as " + board_name);
    return board->Destroy();
  }

  Term description_;
};

template <class Kind>
std::unique_ptr<Artifact> MakeBoard() {
  return std::make_unique<Kind>();
}

}  // namespace

void AddBoards(ArtifactClasses& classes) {
  classes.insert({{kOrganisationClass, MakeBoard<OrganisationBoard>},
                  {GroupBoard::kClass, MakeBoard<GroupBoard>},
                  {SchemeBoard::kClass, MakeBoard<SchemeBoard>},
                  {NormativeBoard::kClass, MakeBoard<NormativeBoard>}});
}

}  // namespace tandem::organisation
