#pragma once

#include <memory>

#include "agents/artifacts/artifact.h"

// The artifacts that every run has. docs/artifacts.md describes each.
namespace tandem::artifacts {

struct Workspace;

/// The artifact by which a workspace offers `makeArtifact`, `focus` and the like.
inline constexpr const char* kOwnArtifact = "workspace";

/// Gives a new workspace that artifact, a console and a blackboard.
void Furnish(Workspaces& all, Workspace& workspace);
/// Whether it is one of those three.
[[nodiscard]] bool IsFurniture(const std::string& name);

/// Under Tandem's names, and under those that they have in CArtAgO and JaCaMo.
[[nodiscard]] ArtifactClasses StockArtifacts();

// Each in a file of its own.
[[nodiscard]] std::unique_ptr<Artifact> MakeAuction();
[[nodiscard]] std::unique_ptr<Artifact> MakeBlackboard();
[[nodiscard]] std::unique_ptr<Artifact> MakeOwnArtifact();
[[nodiscard]] std::unique_ptr<Artifact> MakePanel();

}  // namespace tandem::artifacts
