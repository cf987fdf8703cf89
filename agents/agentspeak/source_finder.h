#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "agents/agentspeak/diagnostic.h"

namespace tandem::agentspeak {

/// Gives the file that `name` means when it is written in the file `near`.
/// @throws std::system_error if there is none that can be read.
using SourceFinder =
    std::function<SourceFile(const std::string& name, const std::filesystem::path& near)>;

/// Looks beside `near`, then in each of `folders`, and last in the working directory. A name in
/// Jason's own library, such as `$jasonJar/test/jason/inc/x.asl`, is looked for as `x.asl`, and
/// one in JaCaMo's or Moise's as `jacamo/x.asl`.
[[nodiscard]] SourceFinder FindOnDisk(std::vector<std::filesystem::path> folders = {});

/// The same among files that have been read already.
/// @param texts By path. They must outlive the finder.
[[nodiscard]] SourceFinder FindAmong(const std::map<std::string, std::string>& texts);

}  // namespace tandem::agentspeak
