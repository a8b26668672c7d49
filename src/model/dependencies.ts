/** What one file needs of others, as linking finds it. Files are given by their numbers in the index. */

/** How an import, or another way of loading a file, is written. */
export const Manner = {
  /** Gone at run time. */
  TypeOnly: 1,
  Reexport: 2,
  /** Runs when control reaches it, not when the file is loaded. */
  Dynamic: 4,
  /** Loads the module, and takes from it only what the file's aliases name. */
  Named: 8,
  /** Only the start of the specifier is known. */
  Computed: 16,
  /** Makes the file a part of this one's unit, as Rust's `mod` does, and says nothing of using it. */
  Declares: 32,
} as const;

/** Ways in which a file leans on another, beside importing it. */
export const Use = {
  /** Calls it, passes it on or inherits from it. */
  Value: 1,
  Type: 2,
  Implements: 4,
  /** Uses a value that is in scope with no import. */
  Unimported: 8,
  /** Takes a name that the other file defines, through any number of re-exports. */
  Origin: 16,
  /** Takes, through re-exports, something that may stand for any of the other file's exports. */
  Exports: 32,
  /** Names it in a string, as a mock, a worker or a plugin. */
  Text: 64,
} as const;

export interface FileDependencies {
  readonly imports: readonly (readonly [line: number, manner: number, files: readonly number[]])[];
  readonly uses: readonly (readonly [file: number, use: number])[];
  /** For each computed import, the folder that it stays within, or null if that is unknown. */
  readonly computed: readonly (string | null)[];
  /** Whether loading the file only declares things. */
  readonly inert: boolean;
}
