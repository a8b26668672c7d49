import { expect, test } from "vitest";
import { check, graphOf } from "../support/graph.ts";

const manifest = (name, rest = "") => `[package]\nname = "${name}"\nedition = "2021"\n${rest}`;

test("mod items find their files, and paths climb back through super and crate", () =>
  check(`
//- src/lib.rs
mod oven; // @imports src/oven.rs
mod shop; // @imports src/shop/mod.rs
pub fn open() {}
fn run() { oven::door::shut(); } // @calls src/oven/door.rs::shut
//- src/oven.rs
pub mod door; // @imports src/oven/door.rs
pub fn heat() {}
pub fn open() {}
//- src/oven/door.rs
pub fn shut() {
    super::heat(); // @calls heat
    super::super::open(); // @calls src/lib.rs::open
    crate::shop::sell(); // @calls sell
    heat(); // @calls none
}
//- src/door.rs
pub fn shut() {}
//- src/shop/mod.rs
pub fn sell() { super::open(); } // @calls src/lib.rs::open
`));

test("a file loaded through #[path] or from an inline module knows its parent", () =>
  check(`
//- src/lib.rs
pub fn tick() {}
mod outer {
    pub fn tick() {}
    pub mod inner; // @imports src/outer/inner.rs
    fn sealed() { lonely(); } // @calls none
}
fn lonely() {}
#[path = "../vendor/clock.rs"]
mod clock; // @imports vendor/clock.rs
//- src/outer/inner.rs
fn run() { super::tick(); } // @calls outer.tick
//- vendor/clock.rs
mod hand; // @imports vendor/hand.rs
fn run() { super::tick(); crate::lonely(); } // @calls tick lonely
//- vendor/hand.rs
`));

test("use in all its forms", () =>
  check(`
//- src/lib.rs
mod disk;
mod decoy;
mod flush;
pub use flush::flush;
use crate::disk::{self as store, deep::{r#try, *}, write as save};
use disk::Mode::*;
fn run() {
    save(); // @calls src/disk.rs::write
    store::write(); // @calls src/disk.rs::write
    r#try(); // @calls deep.try
    dig(); // @calls deep.dig
    flush(); // @calls flush
    Fast.describe(); // @calls Mode.describe
}
fn inner() {
    save(); // @calls src/decoy.rs::save
    helper(); // @calls inner.helper
    use decoy::save;
    fn helper() { run(); } // @calls run
}
fn after() { helper(); } // @calls none
//- src/disk.rs
pub fn write() {}
pub enum Mode { Fast }
impl Mode { pub fn describe(&self) {} }
pub mod deep { pub fn r#try() {} pub fn dig() {} }
//- src/decoy.rs
pub fn save() {}
pub fn write() {}
//- src/flush.rs
pub fn flush() {}
`));

test("a library, its binaries and its tests are separate crates", () =>
  check(`
//- Cargo.toml
${manifest("my-tool", '[lib]\nname = "tool"\npath = "code/root.rs"')}
//- code/root.rs
mod part;
pub fn setup() {}
//- code/part.rs
fn run() { crate::setup(); } // @calls code/root.rs::setup
//- src/main.rs
mod cli;
fn setup() {}
fn main() { tool::setup(); } // @calls code/root.rs::setup
//- src/cli.rs
fn run() { crate::setup(); } // @calls src/main.rs::setup
//- tests/smoke.rs
mod common;
fn setup() {}
fn smoke() { common::prepare(); } // @calls prepare
//- tests/common/mod.rs
pub fn prepare() { crate::setup(); } // @calls tests/smoke.rs::setup
`));

test("a workspace's crates meet under the names that their manifests give", () =>
  check(`
//- Cargo.toml
[workspace]
members = ["crates/*"]
[workspace.dependencies]
base = { package = "acme-base", path = "crates/base" }
//- crates/base/Cargo.toml
${manifest("acme-base")}
//- crates/base/src/lib.rs
pub fn start() {}
#[macro_export]
macro_rules! shout { () => {} }
//- crates/net/Cargo.toml
${manifest("acme-net")}
//- crates/net/src/lib.rs
pub fn start() {}
//- crates/log/Cargo.toml
${manifest("log")}
//- crates/log/src/lib.rs
pub fn start() {}
//- crates/app/Cargo.toml
${manifest("app", '[dependencies]\nbase.workspace = true\n[target."cfg(unix)".dependencies]\nacme-net = { path = "../net" }')}
//- crates/app/src/main.rs
extern crate acme_net as wire;
use base::{shout, start}; // @imports crates/base/src/lib.rs
fn main() {
    start(); // @calls crates/base/src/lib.rs::start
    wire::start(); // @calls crates/net/src/lib.rs::start
    ::acme_net::start(); // @calls crates/net/src/lib.rs::start
    log::start(); // @calls none
    shout!(); // @uses shout
}
`));

test("in the 2015 edition a use path starts at the crate's root", () =>
  check(`
//- Cargo.toml
[package]
name = "old"
//- src/lib.rs
mod a;
mod b;
//- src/a.rs
use b::work;
fn run() { work(); ::b::rest(); } // @calls work rest
//- src/b.rs
pub fn work() {}
pub fn rest() {}
`));

test("of cfg twins, the one built on Linux wins", () =>
  check(`
//- src/lib.rs
#[cfg(windows)]
#[path = "win.rs"]
mod sys;
#[cfg(all(unix, not(target_os = "macos")))]
#[path = "nix.rs"]
mod sys;
#[cfg(unix)]
fn page() {}
#[cfg(not(unix))]
fn page() {}
cfg_if::cfg_if! {
    if #[cfg(windows)] { fn line() {} }
    else { fn line() {} }
}
fn run() {
    sys::open(); // @calls src/nix.rs::open
    page(); // @calls page:8
    line(); // @calls line:13
}
//- src/win.rs
pub fn open() {}
//- src/nix.rs
pub fn open() {}
`));

test("a broken Cargo.toml is reported with its line, and the code is still linked", async () => {
  const { problems, edges } = await graphOf(`
//- Cargo.toml
[package]
name = 
//- src/lib.rs
fn a() { b(); }
fn b() {}
`);
  expect(JSON.stringify(problems)).toMatch(/Cargo\.toml.*line 2/);
  expect(edges.filter((edge) => edge.type === "CALLS").map((edge) => edge.to.name)).toEqual(["b"]);
});
