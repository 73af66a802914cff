#!/bin/sh
# Compiles the calendar bridge. Usage: sh build.sh OUTPUT
set -eu

output=${1:?Usage: sh build.sh OUTPUT}
sources=$(cd "$(dirname "$0")" >/dev/null && pwd)

# A bare executable has no bundle, so the usage description that macOS demands is linked into it.
xcrun swiftc -swift-version 5 -target "$(uname -m)-apple-macos14.0" \
  -framework EventKit \
  -Xlinker -sectcreate -Xlinker __TEXT -Xlinker __info_plist -Xlinker "$sources/Info.plist" \
  -o "$output" "$sources"/*.swift

# The linker's own signature does not cover that description.
codesign --force --sign - "$output"
