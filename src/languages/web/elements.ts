/** What HTML says about elements, which holds in component templates too. */
import type { TagSyntax } from "../scanning/tags.ts";

const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;

/** Names with capitals are components: `<Input>` has an end tag. */
export const HTML_ELEMENTS: TagSyntax = {
  isVoid: (name) => VOID.test(name),
  isRaw: ({ name }) => name === "script" || name === "style",
};
