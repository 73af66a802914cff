# Records a commit for DevLog. Source it from a post-commit hook.
# A subshell, so that no failure, option or variable reaches another hook.
(
  set +e +u -f
  umask 077
  spool=/home/me/devlog-home/spool
  own=${GIT_DIR:-.git}
  # A rebase copies old commits, which carry out no new decision.
  if [ -d "$own/rebase-merge" ] || [ -d "$own/rebase-apply" ]; then exit 0; fi
  common=$own sha= ref=
  if [ -r "$own/commondir" ]; then
    IFS= read -r common <"$own/commondir"
    case $common in /*) ;; *) common=$own/$common ;; esac
  fi
  read -r sha ref <"$own/HEAD"
  if [ -n "$ref" ]; then sha=; read -r sha <"$common/$ref"; fi
  case $sha in '' | *[!0-9a-f]*)
    sha=$(git rev-parse HEAD) && common=$(git rev-parse --git-common-dir) || exit 1
    ref=$(git symbolic-ref --quiet HEAD) ;;
  esac
  [ -d "$spool" ] || mkdir -p "$spool"
  printf '%s\000' devlog-commit-1 "$PWD" "$common" "$sha" "$ref" end >"$spool/$sha.commit"
) 2>/dev/null || printf 'devlog: could not record this commit in %s; the commit is made.\n' \
  /home/me/devlog-home/spool >&2

