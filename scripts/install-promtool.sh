#!/usr/bin/env bash
# Unpacks Debian's promtool under node_modules, for the tests that compare us with Prometheus.
set -euo pipefail
folder="$(dirname "$0")/../node_modules/.promtool"
command -v promtool >/dev/null || [ -x "$folder/usr/bin/promtool" ] && exit 0
mkdir -p "$folder" && cd "$folder"
apt-get update -qq || true
apt-get download -qq prometheus
dpkg-deb -x prometheus_*.deb .
