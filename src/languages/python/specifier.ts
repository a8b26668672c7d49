/** What the extractor tells module resolution about one import. */

export interface Specifier {
  /** As written, such as `..trees.care`. */
  readonly module: string;
  /** The dotted name taken from the module, or `""`. Only this shows which folder is meant by a namespace package. */
  readonly wanted: string;
  /** Whether the importer runs as a program, which puts its own folder on the import path. */
  readonly fromScript: boolean;
}

export function writeSpecifier({ module, wanted, fromScript }: Specifier): string {
  return `${module}:${wanted}${fromScript ? ":script" : ""}`;
}

export function readSpecifier(text: string): Specifier {
  const [module = "", wanted = "", script] = text.split(":");
  return { module, wanted, fromScript: script !== undefined };
}
