# shellcheck shell=bash
# Runs each command of a page. What it prints must be what the page shows, where a line of `...`
# stands for any lines.

source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly docs=$PWD/docs fence='```'

export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test

command='' pattern='' commands_run=0

run_pending() {
  [[ -n $command ]] || return 0
  local status=0
  eval "$command" >"$streams/out" 2>&1 </dev/null || status=$?
  ((status < 2)) || fail "$command exited with $status"
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $(output) == ${pattern%$'\n'} ]] || fail "$command did not print what the tutorial shows"
  command='' pattern='' commands_run=$((commands_run + 1))
}

# follow PAGE
follow() {
  local line tutorial=$docs/$1
  while IFS= read -r line; do
    case $line in
      "$fence"*) run_pending ;;
      '$ '*) run_pending && command=${line#'$ '} ;;
      ...) pattern+='*' ;;
      *) pattern+=${line//[][*?\\]/\\&}$'\n' ;;
    esac
  done < <(sed -n "/^${fence}console/,/^$fence\$/p" "$tutorial")
  same "$commands_run" "$(grep -c '^\$ ' "$tutorial")"
}
