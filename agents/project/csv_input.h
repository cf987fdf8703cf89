#pragma once

#include <filesystem>
#include <string>

#include "agents/agentspeak/diagnostic.h"
#include "agents/plans/input.h"

namespace tandem {

/// One column of a CSV file, as a script for a sensor. The file has a row of names, of which one is
/// `time`, in seconds. An empty cell is a missing reading. Cells are parted by commas, tabs or
/// semicolons, and with either of the last two a number may have a decimal comma.
/// @throws InputError with the place of a mistake, or std::system_error.
[[nodiscard]] plans::Input ReadCsvInput(const std::filesystem::path& file,
                                        const std::string& column);

}  // namespace tandem
