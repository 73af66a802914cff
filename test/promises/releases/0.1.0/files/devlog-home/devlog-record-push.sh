# Records a push for DevLog. Source it from a pre-push hook.
devlog_refs=
while IFS= read -r devlog_line; do
  devlog_refs="$devlog_refs$devlog_line
"
done
# A subshell, so that no failure, option or variable reaches the push.
[ -z "$devlog_refs" ] || (
  set +e -C -f
  umask 077
  spool=/home/me/devlog-home/spool
  without_credentials() {
    url=$1
    case $url in *://*) ;; *) return ;; esac
    rest=${url#*://}
    authority=${rest%%/*}
    path=${rest#"$authority"}
    case ${url%%://*},$authority in
      ssh,*:*@*) authority=${authority##*@} ;;
      ssh,*) ;;
      *) authority=${authority##*@} ;;
    esac
    url=${url%%://*}://$authority$path
    url=${url%%[?#]*}
  }
  without_credentials "${1-}"
  name=$url
  without_credentials "${2-}"
  [ -d "$spool" ] || mkdir -p "$spool"
  # Process ids repeat, so the name holds the first commit too, and an old file is never replaced.
  read_commit() { commit=${2##*[!0-9a-f]}; }
  read_commit $devlog_refs
  for attempt in 1 2 3 4 5; do
    printf '%s\000' devlog-push-1 "$PWD" "${GIT_DIR-}" "$name" "$url" "$devlog_refs" end \
      >"$spool/$$-$commit-$attempt.push" && exit 0
  done
  exit 1
) 2>/dev/null || printf 'devlog: could not record this push in %s; the push goes on.\n' \
  /home/me/devlog-home/spool >&2

if [ -n "$devlog_refs" ]; then
  command exec <<DEVLOG_REFS || :
${devlog_refs%?}
DEVLOG_REFS
fi
