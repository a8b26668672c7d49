/** The table of bridges between languages. */
import type { Framework } from "../../linker/framework.ts";
import { cgo } from "./cgo.ts";
import { ctypes } from "./ctypes.ts";
import { bindgen, exportedSymbols, externBlocks } from "./extern-c.ts";
import { jni } from "./jni.ts";
import { napi } from "./napi.ts";
import { pyo3 } from "./pyo3.ts";
import { swig } from "./swig.ts";

export const BRIDGES: readonly Framework[] = [
  jni,
  cgo,
  ctypes,
  pyo3,
  napi,
  swig,
  externBlocks,
  bindgen,
  exportedSymbols,
];
