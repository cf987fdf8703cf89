#include "scenarios/launcher/version.h"

#include <fmt/format.h>

#include "agents/platform/parcel.h"
#include "agents/remote/keys.h"
#include "scenarios/launcher/inspect.h"
#include "scenarios/launcher/marks.h"
#include "scenarios/launcher/reader/layers.h"
#include "scenarios/launcher/report.h"
#include "scenarios/launcher/sweep/design.h"
#include "sim/emulator/lab_setup.h"
#include "sim/recording/format.h"
#include "vision/calibration_file.h"

namespace tandem::launcher {

std::string DescribeVersion(const Installation& installation) {
  const auto has = [](const std::filesystem::path& program) {
    return std::filesystem::exists(program) ? "yes" : "no";
  };
  return fmt::format(
      "tandem " TANDEM_VERSION
      "\n"
      "formats: scenario {}, recording {}, calibration {}, marks {}, sweep {}, keys {}, report {}, "
      "emulator report {}, inspection {}, wire protocol {}\n"
      "optional parts: viewer {}, gateways {}, Franka driver {}",
      kScenarioFormat, recording::kFormat, vision::kCalibrationFormat, Marks::kFormat,
      sweep::kFormat, remote::kKeyFormat, kReportFormat, emulator::kLabReportFormat,
      kInspectionFormat, kProtocolVersion, has(installation.Helper("view")),
      has(installation.Helper("http")), has(installation.FrankaDriver()));
}

}  // namespace tandem::launcher
