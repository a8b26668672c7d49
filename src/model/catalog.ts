/** A project's catalog: what its files need from other projects, and their symbols' names, under keys for lookup. */

export interface CatalogEntry {
  /** Such as `python werkzeug`, `http users` or `name cart`. */
  readonly key: string;
  /** JSON: a list, whose items depend on the kind of key. */
  readonly value: string;
}

export interface FoundEntry extends CatalogEntry {
  readonly project: string;
  readonly file: string;
}
