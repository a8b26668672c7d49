import { describe, expect, test } from "vitest";
import { constraintOf, isBuilt } from "../../src/languages/go/build-constraints.ts";
import { GO_MOD } from "../../src/languages/go/manifests.ts";
import { check } from "../support/graph.ts";

describe("packages", () => {
  test("an import binds the declared name, and leads to the package's files but not its tests", () =>
    check(`
//- go.mod
module example.com/m/v5
//- root.go
package kiln
func Run() {}
//- go-yaml.v3/a.go
package yaml
func Run() {}
//- util/a.go
package helpers
func Run() {}
//- util/b.go
package helpers
//- util/a_test.go
package helpers
//- dot/a.go
package dot
func Bare() {}
//- other/a.go
package other
func Run() {}
//- cmd/vars.go
package main
var util struct{ Run func() }
//- cmd/main.go
package main
import (
	"example.com/m/v5" // @imports root.go
	"example.com/m/v5/go-yaml.v3"
	"example.com/m/v5/util" // @imports util/a.go util/b.go
	. "example.com/m/v5/dot"
	renamed "example.com/m/v5/other"
	"fmt" // @imports none
)
func main() {
	kiln.Run() // @calls root.go::Run
	yaml.Run() // @calls go-yaml.v3/a.go::Run
	helpers.Run() // @calls util/a.go::Run
	renamed.Run() // @calls other/a.go::Run
	Bare() // @calls Bare
	fmt.Run() // @calls none
}
`));

  test("an external test package and an ignored program are apart from their folder's package", () =>
    check(`
//- go.mod
module m
//- p/a.go
package p
func setUp() {}
//- p/b.go
package p
func run() { setUp() } // @calls p/a.go::setUp
//- p/export_test.go
package p
func Hook() { setUp() } // @calls p/a.go::setUp
//- p/x_test.go
package p_test
func setUp() {}
//- p/y_test.go
package p_test
import "m/p"
func run() {
	setUp() // @calls p/x_test.go::setUp
	p.Hook() // @calls Hook
}
//- p/gen.go
//go:build ignore

package main
func setUp() {}
func main() { setUp() } // @calls p/gen.go::setUp
`));

  test("of several platforms' definitions, that for linux/amd64 wins", () =>
    check(`
//- a_windows.go
package p
func open() {}
func onlyHere() {}
//- b.go
//go:build unix && !arm64

package p
func open() {}
//- c.go
//go:build !unix

package p
func open() {}
//- main.go
package p
func run() {
	open() // @calls b.go::open
	onlyHere() // @calls onlyHere
}
`));

  test("each platform's version of a type has the shared methods, whatever kind the others are", () =>
    check(`
//- fd_linux.go
package p
type FD struct{}
type Address interface{ Bytes() }
//- fd_windows.go
package p
type FD struct{}
type Address any
func (fd *FD) read() { fd.lock() } // @calls FD.lock
//- shared.go
package p
func (fd *FD) lock() {}
func dial(a Address) { a.Bytes() } // @calls Address.Bytes
`));
});

describe("modules", () => {
  test("replacements, workspaces, vendor folders and neighbours lead to their code", () =>
    check(`
//- go.work
use (
	./app // the service
	./z/tools
)
//- app/go.mod
module "example.com/app"
replace example.org/lib v1.0.0 => ../fork
//- app/main.go
package main
import (
	_ "example.org/lib/sub" // @imports fork/sub/a.go
	_ "example.com/tools" // @imports z/tools/a.go
	_ "example.com/application" // @imports none
	_ "errors" // @imports none
)
//- app/errors/a.go
package errors
//- fork/sub/a.go
package sub
//- old/go.mod
module example.com/tools
//- old/a.go
package tools
//- z/tools/go.mod
module example.com/tools
//- z/tools/a.go
package tools
//- alone/go.mod
module alone
//- alone/main.go
package main
import (
	_ "example.net/dep" // @imports alone/vendor/example.net/dep/a.go
	_ "example.com/app/errors" // @imports app/errors/a.go
)
//- alone/vendor/example.net/dep/a.go
package dep
`));

  test("the standard library's paths have no prefix", () =>
    check(`
//- go.mod
module std
//- net/url/a.go
package url
//- cmd/go.mod
module cmd
//- cmd/internal/obj/a.go
package obj
//- cmd/link/main.go
package main
import _ "net/url" // @imports net/url/a.go
import _ "cmd/internal/obj" // @imports cmd/internal/obj/a.go
`));

  test("with no go.mod, the end of a path finds its folder", () =>
    check(`
//- errors/a.go
package errors
//- pkg/db/a.go
package db
//- db/a.go
package db
//- src/old/lib/a.go
package lib
//- src/old/app/main.go
package main
import (
	_ "github.com/me/app/pkg/db" // @imports pkg/db/a.go
	_ "old/lib" // @imports src/old/lib/a.go
	_ "../../../db" // @imports db/a.go
	_ "github.com/pkg/errors" // @imports none
	_ "errors" // @imports none
)
`));

  test("a broken go.mod names the line", () => {
    expect(() => GO_MOD.read("module m\nrequire (\n\ta v1\n", "go.mod")).toThrow(/line 2: .*never closed/);
    expect(() => GO_MOD.read("module m\n\nreplace a\n", "go.mod")).toThrow(/line 3/);
  });
});

test.each([
  ["linux.go", [], true],
  ["windows.go", [], true],
  ["a_linux_amd64_test.go", [], true],
  ["a_linux_arm64.go", [], false],
  ["a_darwin_amd64.go", [], false],
  ["_draft.go", [], false],
  ["a.go", ["//go:build (darwin || linux) && !(386 || purego) && go1.21"], true],
  ["a.go", ["//go:build windows || linux && arm"], false],
  ["a.go", ["// +build darwin linux,amd64", "// +build !js"], true],
  ["a.go", ["// +build linux", "// +build 386 arm"], false],
])("%s with %j is built: %s", (path, comments, expected) => {
  expect(isBuilt(path, constraintOf(comments))).toBe(expected);
});
