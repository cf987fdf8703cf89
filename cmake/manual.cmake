# Writes the man page PAGE from what the program TANDEM says of itself, so that the two agree.

function(append_help)
  execute_process(COMMAND ${TANDEM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(help "${help}" PARENT_SCOPE)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "\n" "\n\\&" help "${help}")
  file(APPEND ${PAGE} ".nf\n${help}\n.fi\n")
endfunction()

file(WRITE ${PAGE} ".TH TANDEM 1\n.SH NAME\n"
     "tandem \\- run cells of robot arms that are driven by hybrid agents\n.SH DESCRIPTION\n")
append_help()
string(REGEX MATCH "Subcommands:(\n  [^\n]*)+" listing "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listing}")
list(TRANSFORM commands STRIP)
file(APPEND ${PAGE} ".SH COMMANDS\n")
foreach(command ${commands})
  file(APPEND ${PAGE} ".SS tandem ${command}\n")
  append_help(${command})
endforeach()
file(APPEND ${PAGE} ".SH SEE ALSO\nThe manual in share/doc/tandem, under the same prefix.\n")
