import { expect, test } from "vitest";
import { graphOf } from "../support/graph.ts";

/** Each bridge as `kind source -> target`, where the target is an id. */
async function expectBridges(fixture, wanted) {
  const { edges, problems } = await graphOf(fixture);
  expect(problems).toEqual([]);
  const bridges = edges.filter((edge) => edge.type === "CALLS" && edge.strategy.startsWith("ffi_"));
  const found = bridges.map(({ strategy, from, to }) => `${strategy.slice(4)} ${from.name} -> ${to.id}`);
  expect(found.sort()).toEqual(wanted.toSorted());
}

test("JNI goes by mangled names, and tells overloads apart", () =>
  expectBridges(
    `
//- src/com/my_co/Codec.java
package com.my_co;
public class Codec {
  native int pack_all(int n);
  native int size(String text, byte[] data);
  native int size(long handle);
  native void absent();
  int plain() { return 0; }
  static class Inner { static native void größe(); }
  native void viaTable(int n);
  native void inRust();
}
//- native/codec.c
#include <jni.h>
JNIEXPORT jint JNICALL Java_com_my_1co_Codec_pack_1all(JNIEnv *e, jobject o, jint n) { return n; }
JNIEXPORT jint JNICALL Java_com_my_1co_Codec_size__Ljava_lang_String_2_3B(JNIEnv *e, jobject o) { return 0; }
JNIEXPORT jint JNICALL Java_com_my_1co_Codec_size__J(JNIEnv *e, jobject o, jlong h) { return 0; }
JNIEXPORT void JNICALL Java_com_my_1co_Codec_00024Inner_gr_000f6_000dfe(JNIEnv *e, jclass c) {}
JNIEXPORT jint JNICALL Java_com_my_1co_Codec_plain(JNIEnv *e, jobject o) { return 0; }
JNIEXPORT void JNICALL Java_com_other_Codec_absent(JNIEnv *e, jobject o) {}
static void by_table(JNIEnv *e, jobject o, jint n) {}
static void other_overload(JNIEnv *e, jobject o, jlong n) {}
static JNINativeMethod methods[] = { {"viaTable", "(I)V", (void *) by_table}, {"viaTable", "(J)V", other_overload} };
int on_load(JNIEnv *e) { return find(e, "com/my_co/Codec"); }
//- rs/src/lib.rs
#[unsafe(no_mangle)]
pub extern "system" fn Java_com_my_1co_Codec_inRust() {}
`,
    [
      "jni pack_all -> native/codec.c::Java_com_my_1co_Codec_pack_1all()",
      "jni size -> native/codec.c::Java_com_my_1co_Codec_size__Ljava_lang_String_2_3B()",
      "jni size -> native/codec.c::Java_com_my_1co_Codec_size__J()",
      "jni größe -> native/codec.c::Java_com_my_1co_Codec_00024Inner_gr_000f6_000dfe()",
      "jni viaTable -> native/codec.c::by_table()",
      "jni inRust -> rs/src/lib.rs::Java_com_my_1co_Codec_inRust()",
    ],
  ));

test("cgo goes both ways, to the nearest function with external linkage", () =>
  expectBridges(
    `
//- go.mod
module example.com/m
//- calc/calc.go
package calc

// #include "calc.h"
import "C"

func Add() int { return int(C.add(C.int(1), 2)) }
func Hidden() { C.hidden() }

//export OnDone
func OnDone() {}

func NotExported() {}
//- calc/calc.c
int add(int a, int b) { OnDone(); NotExported(); return a + b; }
static void hidden(void) {}
//- other/add.c
void OnDone(void) {}
void own(void) { OnDone(); }
int add(int a, int b) { return 0; }
`,
    ["cgo Add -> calc/calc.c::add()", "cgo add -> calc/calc.go::OnDone()"],
  ));

test("ctypes and cffi follow the loaded library, and leave the system's alone", () =>
  expectBridges(
    `
//- native/fast.c
int add(int a, int b) { return a + b; }
int scale(int a) { return a; }
void *malloc(int n) { return 0; }
//- native/slow.c
int add(int a, int b) { return 0; }
//- native.py
import ctypes, os
lib = ctypes.CDLL(os.path.join("build", "libfast.so"))
libc = ctypes.cdll.LoadLibrary("libc.so.6")
_scale = lib.scale
def scaled(): return _scale(1)
def system(): return libc.malloc(1)
class Wrapper:
    def __init__(self): self.lib = ctypes.cdll.LoadLibrary("./fast.so")
    def run(self): return self.lib.scale(2)
//- use.py
from native import lib
def total(): return lib.add(1, 2)
def decoy(items): return items.add(1)
//- star.py
from ctypes import *
def starred(): return cdll.LoadLibrary("fast.so").scale(1)
//- abi.py
from cffi import FFI
ffi = FFI()
ffi.set_source("pkg._fast", "")
def opened(): return ffi.dlopen("libslow.so").add(1, 2)
//- api.py
from pkg._fast import lib
from elsewhere import lib as other
def built(): return lib.scale(1)
def not_ours(): return other.scale(1)
`,
    [
      "ctypes scaled -> native/fast.c::scale()",
      "ctypes starred -> native/fast.c::scale()",
      "ctypes run -> native/fast.c::scale()",
      "ctypes total -> native/fast.c::add()",
      "cffi opened -> native/slow.c::add()",
      "cffi built -> native/fast.c::scale()",
    ],
  ));

const PYO3 = `
//- src/lib.rs
use pyo3::prelude::*;
#[pyfunction]
#[pyo3(name = "total")]
fn total_py(a: i32) -> i32 { a }
#[pyfunction]
fn plain() {}
fn private() {}
#[pyclass(name = "Counter")]
struct RawCounter {}
#[pymethods]
impl RawCounter {
    #[new]
    fn new() -> Self { RawCounter {} }
    #[pyo3(name = "bump")]
    fn increment(&self) {}
}
#[pymodule]
#[pyo3(name = "_core")]
fn init(m: &Bound<'_, PyModule>) {}
`;

test("PyO3 follows renames of modules, functions, classes and methods", () =>
  expectBridges(
    `${PYO3}
//- pkg/__init__.py
from ._core import total, Counter
//- pkg/star.py
from ._core import *
//- pkg/use.py
import numpy
from . import star
def d(): star.plain()
from pkg import total as renamed, Counter, _core
def a(): renamed(1)
def b(): Counter().bump()
def c(): _core.plain()
def decoys(): _core.total_py(); _core.private(); numpy.total(); Counter.increment(None)
`,
    [
      "pyo3 a -> src/lib.rs::total_py()",
      "pyo3 b -> src/lib.rs::RawCounter#",
      "pyo3 b -> src/lib.rs::RawCounter#new()",
      "pyo3 b -> src/lib.rs::RawCounter#increment()",
      "pyo3 c -> src/lib.rs::plain()",
      "pyo3 d -> src/lib.rs::plain()",
    ],
  ));

test("a stub stands between Python and PyO3", () =>
  expectBridges(
    `${PYO3}
//- pkg/_core.pyi
def total(a: int) -> int: ...
class Counter:
    def __init__(self) -> None: ...
    def bump(self) -> None: ...
//- pkg/other.pyi
def plain() -> None: ...
`,
    [
      "pyo3 total -> src/lib.rs::total_py()",
      "pyo3 __init__ -> src/lib.rs::RawCounter#new()",
      "pyo3 bump -> src/lib.rs::RawCounter#increment()",
    ],
  ));

test("N-API and node-addon-api go by registered names, inside one package", () =>
  expectBridges(
    `
//- c/package.json
{ "name": "c" }
//- c/addon.c
#include <node_api.h>
static napi_value Hello(napi_env env, napi_callback_info info) { return 0; }
static napi_value Add(napi_env env, napi_callback_info info) { return 0; }
static napi_value Sub(napi_env env, napi_callback_info info) { return 0; }
static napi_value New(napi_env env, napi_callback_info info) { return 0; }
static napi_value Open(napi_env env, napi_callback_info info) { return 0; }
static napi_value Init(napi_env env, napi_value exports) {
  napi_value fn, box;
  napi_create_function(env, NULL, 0, Hello, NULL, &fn);
  napi_set_named_property(env, exports, "hello", fn);
  napi_property_descriptor own[] = {
    { "add", 0, Add, 0, 0, 0, napi_default, 0 },
    // { "old", 0, Add, 0, 0, 0, napi_default, 0 },
    DECLARE_NAPI_METHOD("sub", Sub),
  };
  napi_property_descriptor methods[] = { { "open", NULL, Open, NULL, NULL, NULL, napi_default, NULL } };
  napi_define_class(env, "Box", NAPI_AUTO_LENGTH, New, NULL, 1, methods, &box);
  return exports;
}
//- c/index.js
module.exports = require("./build/Release/addon.node");
//- c/use.js
const addon = require("./index");
const { sub } = require("node-gyp-build")(__dirname);
function a() { addon.hello(); addon.add(); }
function b() { sub(); }
function c() { new addon.Box().open(); }
function decoys() { addon.old(); addon.open(); addon.greet(); require("other").add(); }
//- one/package.json
{ "name": "one" }
//- one/addon.cc
void Run(const Napi::CallbackInfo& info) {}
void Made(const Napi::CallbackInfo& info) {}
Napi::Function Make(Napi::Env env) { return Napi::Function::New(env, Made); }
Napi::Object Init(Napi::Env env, Napi::Object exports) { return Napi::Function::New(env, Run); }
NODE_API_MODULE(addon, Init)
//- one/use.js
const addon = require("bindings")("addon");
function f() { addon(); }
//- cpp/package.json
{ "name": "cpp" }
//- cpp/addon.cc
#include <napi.h>
Napi::Value Method(const Napi::CallbackInfo& info) { return info.Env().Null(); }
class Tally : public Napi::ObjectWrap<Tally> {
 public:
  Tally(const Napi::CallbackInfo& info) {}
  Napi::Value PlusOne(const Napi::CallbackInfo& info) { return info.This(); }
};
Napi::Object Init(Napi::Env env, Napi::Object exports) {
  exports.Set(Napi::String::New(env, "greet"), Napi::Function::New(env, Method));
  exports.Set("far", Napi::Function::New<Far>(env));
  Napi::Function made = DefineClass(env, "Tally", {InstanceMethod("plusOne", &Tally::PlusOne)});
  return exports;
}
//- cpp/far.cc
Napi::Value Far(const Napi::CallbackInfo& info) { return info.This(); }
//- cpp/use.js
const addon = require("bindings")("addon");
function d() { addon.greet(); addon.far(); }
function e() { const tally = new addon.Tally(); tally.plusOne(); }
`,
    [
      "napi a -> c/addon.c::Hello()",
      "napi a -> c/addon.c::Add()",
      "napi b -> c/addon.c::Sub()",
      "napi c -> c/addon.c::New()",
      "napi c -> c/addon.c::Open()",
      "napi d -> cpp/addon.cc::Method()",
      "napi f -> one/addon.cc::Run()",
      "napi d -> cpp/far.cc::Far()",
      "napi e -> cpp/addon.cc::Tally#Tally()",
      "napi e -> cpp/addon.cc::Tally#PlusOne()",
    ],
  ));

test("napi-rs names are in camel case, with or without the generated files", () =>
  expectBridges(
    `
//- src/lib.rs
#[napi]
pub fn plus_one(n: u32) -> u32 { n }
#[napi(js_name = "twice")]
pub fn double(n: u32) -> u32 { n }
#[napi]
pub struct Queue {}
#[napi]
impl Queue {
    #[napi(constructor)]
    pub fn new() -> Self { Queue {} }
    #[napi]
    pub fn push_back(&self) {}
    pub fn hidden(&self) {}
}
//- types/index.d.ts
export declare function twice(n: number): number;
export declare class Queue { constructor(); pushBack(): void; hidden(): void; }
//- test/use.mjs
import { plusOne, double } from "../index.js";
function run() { plusOne(1); double(1); }
`,
    [
      "napi twice -> src/lib.rs::double()",
      "napi constructor -> src/lib.rs::Queue#new()",
      "napi pushBack -> src/lib.rs::Queue#push_back()",
      "napi run -> src/lib.rs::plus_one()",
    ],
  ));

test("SWIG goes by the interface's module and renames", () =>
  expectBridges(
    `
//- shapes.i
%module shapes
%rename(factorial) fact;
%ignore secret;
%include "shapes.h"
//- shapes.h
class Circle { public: double area(); double edge() { return 1; } };
//- shapes.cpp
#include "shapes.h"
int fact(int n) { return n; }
int secret() { return 0; }
double Circle::area() { return 0; }
//- use.py
import math, shapes, _shapes
def a(): shapes.factorial(3)
def b(): circle = shapes.Circle(); circle.area(); circle.edge()
def c(circle): _shapes.Circle_area(circle)
def decoys(): math.factorial(3); shapes.secret()
//- Main.java
class Main { void d() { shapes.factorial(3); } }
`,
    [
      "swig a -> shapes.cpp::fact()",
      "swig b -> shapes.h::Circle#",
      "swig b -> shapes.cpp::Circle#area()",
      "swig b -> shapes.h::Circle#edge()",
      "swig c -> shapes.cpp::Circle#area()",
      "swig d -> shapes.cpp::fact()",
    ],
  ));

test('extern "C" goes both ways, and bindgen with or without its bindings', () =>
  expectBridges(
    `
//- Cargo.toml
[package]
name = "zip"
edition = "2021"
[build-dependencies]
bindgen = "0.70"
//- src/lib.rs
mod checked_in;
mod ffi { include!(concat!(env!("OUT_DIR"), "/bindings.rs")); }
use ffi::zip_close;
extern "C" {
    fn zip_open();
    #[link_name = "zip_read"]
    fn read();
}
fn generated() { unsafe { ffi::zip_read(); zip_close(); } }
fn decoy() { unsafe { libc::zip_open(); } }
#[no_mangle]
pub extern "C" fn on_entry() {}
#[export_name = "on_exit"]
pub extern "C" fn leave() {}
pub extern "C" fn mangled() {}
//- src/checked_in.rs
/* automatically generated by rust-bindgen 0.70.1 */
extern "C" { pub fn zip_close(); }
//- c/zip.c
void on_entry(void);
void zip_open(void) { on_entry(); mangled(); }
void zip_read(void) {}
//- c/close.cpp
extern "C" void on_exit();
extern "C" void zip_close() { on_exit(); }
`,
    [
      "extern_c zip_open -> c/zip.c::zip_open()",
      "extern_c read -> c/zip.c::zip_read()",
      "bindgen generated -> c/zip.c::zip_read()",
      "bindgen generated -> c/close.cpp::zip_close()",
      "bindgen zip_close -> c/close.cpp::zip_close()",
      "extern_c zip_open -> src/lib.rs::on_entry()",
      "extern_c zip_close -> src/lib.rs::leave()",
    ],
  ));
