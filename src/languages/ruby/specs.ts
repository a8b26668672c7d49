/** RSpec and Minitest specs, where `describe` and `let` name values for the examples that follow. */
import { type Expr, instance } from "../../model/expr.ts";
import type { RubyFile } from "./ruby-file.ts";

/** Reads the block of a call. `firstArgument` is a class for `describe`, and a symbol for `let`. */
export function readInSpec(file: RubyFile, name: string, firstArgument: Expr | undefined, readBlock: () => Expr): Expr {
  if (name === "describe" && firstArgument?.op === "first") {
    return file.facts.locals.scope(() => {
      file.bind("described_class", firstArgument);
      file.bind("subject", instance(firstArgument));
      return readBlock();
    });
  }
  const block = readBlock();
  const value = file.place.inBlock && !file.place.method ? block.def?.type : undefined;
  if (!value || (name !== "let" && name !== "let!" && name !== "subject")) return block;
  if (name === "subject") file.bind(name, value);
  if (firstArgument?.op === "literal") file.bind(firstArgument.name, value);
  return block;
}
