import type { Framework } from "../../linker/framework.ts";
import { nearestTo } from "../readers.ts";
import { addBridges, symbolsNamed } from "./bridges.ts";

export const cgo: Framework = {
  name: "cgo",
  description:
    "From `C.f()` to the function `f` of a C file, and from C to a Go function under `//export`. Functions in the preamble's comment are not read",
  families: ["go"],
  packages: ["C"],
  otherCalls(site, file) {
    if (site.receiver?.name === "C" && site.receiver.origin()?.name === "C")
      addBridges(site, file, "ffi_cgo", nearestTo(file.path, symbolsNamed(file, site.name)));
  },
};
