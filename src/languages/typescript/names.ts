/** Made-up names that the extractor, the prelude and the rules share. No identifier can spell them. */

export const EXPORTS = "<exports>";
export const WHOLE_EXPORT = "export=";
export const CALL_SIGNATURE = "<call>";
export const CONSTRUCT_SIGNATURE = "<new>";
/** The member of a function type that holds the type of its `this` parameter. */
export const THIS_PARAMETER = "<this>";
/** The member that `value[key]` reads. */
export const INDEXED = "<index>";
/** The member of an iterator that holds what it yields. */
export const YIELDED = "<yield>";
/** The member of a promise that holds what it settles to. */
export const AWAITED = "<await>";

/** What every file sees: `declare global`, and the top level of TypeScript files that are no modules. */
export const GLOBAL_SPACE = "<global>";
/** The top level of JavaScript files that are no modules. Only other such files see it. */
export const SCRIPT_SPACE = "<script>";
/** The classes of JavaScript modules, which JSDoc often names without importing them. */
export const CLASS_SPACE = "<classes>";
