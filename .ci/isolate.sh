# Sourced by the checks. Nothing after this can reach a real account, whoever runs them.
unset "${!AWS_@}" "${!SLACK_@}" "${!OPENAI_@}" "${!MODEL_@}"
export AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy AWS_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_ENDPOINT_URL=http://localhost:9
export AWS_EC2_METADATA_DISABLED=true AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED=true
export CDK_DISABLE_CLI_TELEMETRY=true

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
export CDK_HOME="$scratch/cdk-home"
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

step() {
  printf '\n== %s (at %s s)\n' "$1" "$SECONDS"
}

# Prints the loopback address that a server writes to its log, once it has.
address_in() {
  for _ in $(seq 300); do
    grep -m1 -oE 'http://127\.0\.0\.1:[0-9]+' "$1" && return
    sleep 0.2
  done
  cat "$1" >&2
  return 1
}
