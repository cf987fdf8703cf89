#include <sstream>

#include "tests/cells/own_cell.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Installed : public OwnCell {
 protected:
  void SetUp() override {
    if (!std::string_view(TANDEM_SANITIZERS).empty()) GTEST_SKIP() << "no such build is installed";
  }

  // With `tandem` from an installation that has been moved, whose prefix is `$prefix`.
  [[nodiscard]] Command::Result AfterInstalling(const std::string& script) const {
    return Shell(TANDEM_CMAKE R"( --install "$2" --prefix first > /dev/null
      prefix="$PWD/moved there"
      mv first "$prefix"
      PATH="$prefix/bin:$PATH"
      )" + script);
  }
};

TEST_F(Installed, TheExamplesBuildAgainstItAndRun) {
  const Command::Result result = AfterInstalling(R"(
    cp -r "$prefix/share/tandem/examples" .
    cd examples/cpp
    cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" && cmake --build build
    for example in action artifact behaviour detector driver ../python/camera; do
      tandem run $example.yaml --yes
    done
    tandem run factory --pieces 1)");
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("printed lot7_square"), HasSubstr("refused: the arm lifts 3 kg"),
                    HasSubstr("shift 3 is over"), HasSubstr("put a unknown in rejects"),
                    HasSubstr("the tool is at x = 300 mm"), HasSubstr("a red circle on inlet"),
                    HasSubstr("Sorted 1 of 1"), HasSubstr("[bob] loaves were batch 2")));
}

TEST_F(Installed, NoFileOfItsTextNamesTheCheckout) {
  const Command::Result result =
      AfterInstalling(R"(cd "$prefix"; ls lib/cmake/Tandem; ! grep -rIlF -e "$1/" -e "$2/" .)");
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("TandemConfig.cmake"));
}

TEST_F(Installed, TheShellCompletesCommandsFlagsAndScenarios) {
  const Command::Result result = AfterInstalling(R"(
    . "$prefix/share/bash-completion/completions/tandem"
    try() { COMP_WORDS=(tandem "$@"); COMP_CWORD=$#; _tandem tandem "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"; }
    try sw; try run --hea; try run kit)");
  EXPECT_EQ(result.out, "sweep\n--headless\nkitting\n");
}

TEST_F(Installed, TheDebianPackageRunsAndNamesWhatItNeeds) {
  const Command::Result result = Shell(R"(
    LC_ALL=C.UTF-8 cpack --config "$2/CPackConfig.cmake" -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd > log || cat log
    dpkg-deb --field tandem_*.deb Depends
    dpkg-deb --extract tandem_*.deb root
    grep '^\.SS' root/usr/share/man/man1/tandem.1
    root/usr/bin/tandem new cell
    root/usr/bin/tandem test cell)");
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out, AllOf(HasSubstr("libzmq5"), HasSubstr("libompl"), HasSubstr("libassimp"),
                                HasSubstr(".SS tandem teach"), HasSubstr("1 passed")));
}

// A whole second build would double the time that the tests take, so it builds one library.
TEST_F(Installed, FetchContentTakesItFromAGitUrl) {
  const Command::Result result = Shell(R"(
    git init -q -b main origin
    (cd "$1" && cp -r CMakeLists.txt agents arms assets cmake common python scenarios sim vision "$OLDPWD/origin")
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@localhost commit -qm copy
    cp -r "$1/examples/cpp" mine
    rm -rf mine/build
    cmake -S mine -B mine/build -G Ninja -DTANDEM_GIT_URL="file://$PWD/origin"
    cmake --build mine/build --target behaviour
    tandem run mine/behaviour.yaml)");
  EXPECT_THAT(result.out, HasSubstr("shift 3 is over"));
}

TEST_F(Installed, TheTutorialsCommandsPrintWhatItSays) {
  std::istringstream page(Shell("cat \"$1/docs/tutorial.md\"").out);
  std::string script;
  Words promised;
  std::string fence;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      fence = line;
    } else if (fence == "```sh") {
      script += line + '\n';
    } else if (fence == "```text") {
      promised.push_back(line);
    }
  }
  const Command::Result result = AfterInstalling(script);
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_GT(promised.size(), 5);
  for (const std::string& line : promised) EXPECT_THAT(result.out, HasSubstr(line));
}

}  // namespace
}  // namespace tandem::testing
