#!/usr/bin/env bash
# Bazel's workspace status: where this checkout came from, for the workflow that `init` writes.
set -euo pipefail

[[ -e .git ]] || exit 0
# A CI machine has no SSH key, and a workflow must hold no password.
url=$(git remote get-url origin 2>/dev/null |
  sed -E 's|^ssh://[^@/]*@([^:/]+)(:[0-9]+)?|https://\1|; s|^[^@/:]+@([^:/]+):|https://\1/|; s|://[^/]*@|://|') || true
echo "STABLE_FRAMELOCK_URL $url"
echo "STABLE_FRAMELOCK_REVISION $(git rev-parse --verify --quiet HEAD)"
