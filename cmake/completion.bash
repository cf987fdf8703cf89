# shellcheck shell=bash
# Completes from what the program says of itself, and otherwise with files.

_tandem() {
  local word=$2 command=${COMP_WORDS[1]} choices=
  if [[ $word == -* ]]; then
    ((COMP_CWORD > 1)) || command=
    choices=$("$1" ${command:+"$command"} --help 2>/dev/null | grep -oP '^  (-\w,)?\K--[\w-]+')
  elif ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\).*/\1/p')
  elif [[ $3 == --from || ($3 != -* && $command =~ ^(run|check|test|sweep|view|doctor|emulate)$) ]]; then
    choices=$("$1" list | cut -d' ' -f1)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -o plusdirs -F _tandem tandem
