#pragma once

#include <optional>

#include "scenarios/launcher/console.h"
#include "scenarios/launcher/sweep/folder.h"

namespace tandem::launcher::sweep {

/// Makes the runs that `folder` lacks, each as a `tandem run` of its own. Gives the signal that cut
/// that short, if one did.
/// @throws InputError if the scenario or the plans change meanwhile.
std::optional<int> RunTrials(Folder& folder, const Request& request,
                             const Installation& installation, Console& console);

}  // namespace tandem::launcher::sweep
