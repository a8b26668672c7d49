import type { Framework, SiteReader } from "../../linker/framework.ts";
import { FOREIGN_BODY, jniMangled } from "../../model/foreign.ts";
import { nearestTo } from "../readers.ts";
import { addBridges } from "./bridges.ts";

const PRIMITIVES: Readonly<Record<string, string>> = {
  boolean: "Z",
  byte: "B",
  char: "C",
  short: "S",
  int: "I",
  long: "J",
  float: "F",
  double: "D",
};
/** One parameter of a mangled descriptor. */
const MANGLED_PARAMETER = /(?:_3)*(?:[ZBCSIJFD]|L.*?_2)/g;

/** A method knows its parameters' types only as they are written, so classes are compared by their simple names. */
function fitsParameters(written: string, mangled: string): boolean {
  const types = written.split(",").filter(Boolean);
  const parameters = mangled.slice("__".length).match(MANGLED_PARAMETER) ?? [];
  return (
    types.length === parameters.length &&
    parameters.every((parameter, i) => {
      const [element = "", ...dimensions] = (types[i] as string).split(/\[\]|\.\.\./);
      const name = element.slice(element.lastIndexOf(".") + 1);
      // The erasure of a type variable is not known here.
      const simpleName = /^[A-Z]\d?$/.test(name) ? ".*" : jniMangled(name);
      const type = Object.hasOwn(PRIMITIVES, name) ? PRIMITIVES[name] : `L(?:.*_(?:00024)?)?${simpleName}_2`;
      return new RegExp(`^(?:_3){${dimensions.length}}${type}$`).test(parameter);
    })
  );
}

const readNative: SiteReader = (site, file) => {
  const [name = ""] = site.args[0]?.texts() ?? [];
  const offered = file.foreign.offered("jvm", jniMangled(name));
  // The JVM looks for the short name first.
  const short = offered.filter(({ detail }) => detail === "");
  const fitting =
    short.length > 0 ? short : offered.filter(({ detail }) => fitsParameters(site.holder.parameterTypes, detail));
  addBridges(site, file, "ffi_jni", nearestTo(file.path, fitting));
};

export const jni: Framework = {
  name: "JNI",
  description:
    "From a Java `native` method to the C, C++, Rust or Go function with its mangled name, or to the one in a `JNINativeMethod` table of a file that names its class",
  families: ["jvm"],
  packages: [],
  decorators: { [FOREIGN_BODY]: readNative },
};
