import { readFileSync } from "node:fs";
import { distPath } from "../model/dist.ts";

/** A hash of the code that makes an index. The build writes it, so code run from `src/` agrees with `dist/`. */
export const INDEX_VERSION = readFileSync(distPath("index-version.txt"), "utf8");
