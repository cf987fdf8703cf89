#pragma once

#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "common/exit_status.h"
#include "common/spelling.h"

namespace tandem {

/// @throws CLI::ParseError for the first word that `app` or its subcommand did not understand.
/// @param hint Is given the nearest word that it would have, if there is one.
inline void RefuseExtras(const CLI::App& app, std::string& hint) {
  for (const CLI::App* command = &app; command != nullptr;) {
    if (const std::vector<std::string> extras = command->remaining(); !extras.empty()) {
      std::vector<std::string> known;
      for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
      for (const CLI::App* other : command->get_subcommands({})) known.push_back(other->get_name());
      hint = DidYouMean(extras.front(), known);
      throw CLI::ValidationError("unknown argument '" + extras.front() + '\'');
    }
    const std::vector<CLI::App*> chosen = command->get_subcommands();
    command = chosen.empty() ? nullptr : chosen.front();
  }
}

/// Parses the command line and calls `run`, or else prints the help or what is wrong with the
/// usage. Gives the exit status. An `app` with subcommands must allow extras before it adds them.
inline int RunCommand(CLI::App& app, int argc, char** argv, const std::function<int()>& run) {
  std::string hint;
  try {
    try {
      app.allow_extras()->parse(argc, argv);
    } catch (const CLI::RequiredError&) {
      RefuseExtras(app, hint);  // A misspelt word is the likelier cause.
      throw;
    }
    RefuseExtras(app, hint);
    return run();
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    std::cerr << "error: " << error.what()
              << "\nhint: " << (hint.empty() ? "--help lists the commands and flags" : hint)
              << '\n';
    return kBadInput;
  }
}

}  // namespace tandem
