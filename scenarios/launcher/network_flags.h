#pragma once

#include "scenarios/launcher/flags.h"
#include "scenarios/launcher/inspect.h"
#include "scenarios/launcher/network_commands.h"

// The flags and commands for a run on several machines.
namespace tandem::launcher {

inline void AddListening(CLI::App& run, RunOptions& options) {
  CLI::Option* listen = run.add_option("--listen", options.listen,
                                       "Let `tandem join` and observers reach the run there")
                            ->type_name("HOST:PORT");
  run.add_option("--keys", options.keys, "The folder of their keys, which a network requires")
      ->type_name("DIR")
      ->needs(listen);
}

inline void AddJoining(CLI::App& inspect, InspectRequest& request) {
  CLI::Option* join =
      inspect.add_option("--join", request.address, "Ask the run that listens there")
          ->type_name("HOST:PORT")
          ->excludes("--pid");
  inspect.add_option("--key", request.key, "The key to do so with")->type_name("FILE")->needs(join);
}

inline CLI::App* AddJoin(CLI::App& app, JoinRequest& request) {
  CLI::App& join =
      *app.add_subcommand("join", "Run one agent or device of a run on another machine");
  join.add_option("ADDRESS", request.address, "Where that listens, as HOST:PORT")
      ->required()
      ->type_name("");
  join.add_option("NAME", request.name, "One of those that its scenario lists as remote")
      ->required()
      ->type_name("");
  join.add_option("--key", request.key, "From `tandem keys` (NAME.key, if there is one)")
      ->type_name("FILE");
  join.add_option("--library", request.libraries,
                  "Load this in place of the scenario's; may be repeated")
      ->type_name("FILE.so")
      ->allow_extra_args(false);
  join.footer("Example:\n  tandem join 192.168.1.10:7400 arm1 --key arm1.key");
  return &join;
}

inline CLI::App* AddKeys(CLI::App& app, KeysRequest& request) {
  CLI::App& keys = *app.add_subcommand("keys", "Make a key for another machine, or list them");
  keys.add_option("DIR", request.folder, "The run's folder of keys")->required()->type_name("");
  keys.add_option("HOLDER", request.holder, "Whom the new key is for")->type_name("");
  keys.add_option("--agent", request.rights.agents, "It may act as this agent; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  keys.add_option("--device", request.rights.devices,
                  "It may serve this camera, or `cell`; likewise")
      ->type_name("NAME")
      ->allow_extra_args(false);
  keys.add_flag("--watch", request.rights.watch, "It may watch the run");
  keys.add_flag("--control", request.rights.control, "It may watch, pause, edit and end the run");
  keys.footer("Example:\n  tandem keys keys arm1 --agent arm1");
  return &keys;
}

}  // namespace tandem::launcher
