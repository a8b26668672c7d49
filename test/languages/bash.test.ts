import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("a command calls a function only where it is visible", () =>
  check(`
//- lib/log.sh
info() { stamp; } # @calls stamp
warn() { finish; } # @calls finish
stamp() { date; } # @calls none
//- lib/net.sh
function fetch { info; } # @calls info
//- other.sh
source lib/log.sh
curl() { :; }
//- bin/run.sh
HERE="$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd)"
source "$HERE/../lib/log.sh" # @imports lib/log.sh
. "$(dirname "$0")/../lib/net.sh" # @imports lib/net.sh
finish() { x="$(fetch)"; } # @calls fetch
trap finish EXIT # @uses finish
A=1 info | warn # @calls info warn
fetch & # @awaits fetch
curl info # @calls none
command info # @calls none
//- vague.sh
source "$ROOT/$LIB/net.sh" # @imports lib/net.sh
# shellcheck source=lib/log.sh
source "$1" # @imports lib/log.sh
//- alone.sh
info # @calls none
source "$HOME/lib/net.sh" # @imports none
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.sh
#!/bin/sh
# Adds up.
sum() {
  if a && b; then c; fi
}
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "sum()", doc: "Adds up.", complexity: 3 },
  ]);
});
