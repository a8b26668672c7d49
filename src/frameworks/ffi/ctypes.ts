/** Python's calls into a shared library, through ctypes or cffi. */
import { c } from "../../languages/c/index.ts";
import type { Framework, LinkedFile, Origin, SiteReader } from "../../linker/framework.ts";
import { fileNameOf, PRELUDE_FOLDER } from "../../model/paths.ts";
import { ANY_FILE, endsOfPath, namesAlong, nearestTo } from "../readers.ts";
import { addBridges, type BuiltModule, symbolsNamed } from "./bridges.ts";

/** An index holds it just as long as it holds a C or C++ file. */
const C_PRELUDE = `${PRELUDE_FOLDER}/${c.rules.prelude?.fileName}`;
/** After `from ctypes import *`, the names are bare. */
const CTYPES_LOADER =
  /^(?:(?:ctypes\.)?(?:(?:C|Py|Win|Ole)DLL|(?:c|py|win|ole)dll\.\w+)|numpy\.ctypeslib\.load_library)$/;
const CFFI_LOADER = /^cffi\.FFI\.(?:dlopen|verify)$/;
/** The project may have a `malloc` or `open` of its own, which these do not hold. */
const SYSTEM_LIBRARY =
  /^(?:(?:lib)?(?:c|m|dl|rt|pthread|System)|msvcrt|ucrtbase|ntdll|(?:kernel|user|gdi|shell|advapi|ole)32)$/i;

/** The stems of the names that the library may have. */
function libraryNames(loader: Origin): string[] {
  const [path] = loader.args;
  const texts = endsOfPath(path);
  return (loader.how === "named" ? namesAlong(loader).slice(-2, -1) : texts).map((text) =>
    fileNameOf(text).replace(/\..*/, ""),
  );
}

const readCall: SiteReader = (site, file) => {
  const callee = site.callee.origin();
  if (callee?.how !== "named") return;
  const names = namesAlong(callee);
  const name = names.pop() as string;
  const path = names.join(".");
  const isCtypes = CTYPES_LOADER.test(path);
  // A module that cffi builds has the members `ffi` and `lib`.
  const module = /(\w+)\.(?:lib|ffi\.dlopen)$/.exec(path)?.[1];
  if (!isCtypes && !CFFI_LOADER.test(path) && !module) return;
  const libraries = libraryNames(callee.previous ?? callee);
  if (libraries.some((library) => SYSTEM_LIBRARY.test(library))) return;
  const symbols = symbolsNamed(file, name);
  const stems = libraries.map((library) => library.replace(/^_?lib/, ""));
  const namedAlike = symbols.filter(({ path }) =>
    path.split(/[./]/).some((part) => stems.includes(part.replace(/^lib/, ""))),
  );
  const targets = nearestTo(file.path, namedAlike.length > 0 ? namedAlike : symbols);
  addBridges(site, file, isCtypes ? "ffi_ctypes" : "ffi_cffi", targets, module);
};

/** Elsewhere than beside the loader, only a call by the symbol's own name is followed. */
function read(file: LinkedFile): void {
  if (!file.project.hasFile(C_PRELUDE) && !file.foreign.hasOffers("c")) return;
  const loads = file.imports("ctypes") || file.imports("cffi");
  file.eachSite("call", readCall, (name) => loads || symbolsNamed(file, name).length > 0);
}

export const ctypes: Framework = {
  name: "ctypes and cffi",
  description:
    "From a call on a library that `CDLL`, `LoadLibrary`, `dlopen` or `verify` loads, or on the `lib` of a module that `set_source` names, to the function with that symbol",
  families: ["python"],
  packages: [],
  files: { matching: ANY_FILE, read },
  calls: {
    set_source({ callee, args, line }, file) {
      if (namesAlong(callee.origin()).join(".") !== "cffi.FFI.set_source") return;
      for (const text of args[0]?.texts() ?? [])
        file.emit<BuiltModule>({ kind: "builtModule", line, name: text.slice(text.lastIndexOf(".") + 1) });
    },
  },
};
