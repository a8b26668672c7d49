/** Reads what `facts-encoder.ts` wrote. */
import { type Expr, makeExpr, OPS, type Op } from "./expr.ts";
import {
  DEF_KINDS,
  Def,
  type DefKind,
  PARAMETER_KINDS,
  type Parameter,
  REFERENCE_KINDS,
  type Reference,
  type ReferenceKind,
  type SourceFile,
} from "./facts.ts";
import { mix } from "./hash.ts";
import { keyOf } from "./lookup-keys.ts";
import { VarintReader } from "./varints.ts";

/** Tables by number, where entry 0 means "none". */
export interface Surface {
  readonly root: Def;
  readonly defs: readonly (Def | undefined)[];
  readonly exprs: readonly (Expr | undefined)[];
  readonly strings: readonly (string | undefined)[];
}

const NONE: readonly never[] = [];

export function decodeSurface(bytes: Uint8Array, file: SourceFile): Surface {
  const { defs, exprs, strings } = decodeSection(bytes, file, {
    defs: [undefined],
    exprs: [undefined],
    strings: [undefined, ""],
  });
  return { root: defs[1] as Def, defs, exprs, strings };
}

export function decodeBody(bytes: Uint8Array, surface: Surface): readonly Reference[] {
  return decodeSection(bytes, surface.root.file, surface).references;
}

type Tables = Omit<Surface, "root">;

function decodeSection(
  bytes: Uint8Array,
  file: SourceFile,
  earlier: Tables,
): Tables & { references: readonly Reference[] } {
  const input = new VarintReader(bytes);
  const strings = earlier.strings.concat(input.strings);
  const defs = earlier.defs.slice();
  const exprs = earlier.exprs.slice();
  const readString = (): string => strings[input.read()] as string;
  const readDef = (): Def => defs[input.read()] as Def;
  const readExpr = (): Expr => exprs[input.read()] as Expr;
  const readParameter = (): Parameter => ({
    name: readString(),
    type: readExpr(),
    kind: PARAMETER_KINDS[input.read()] as Parameter["kind"],
  });
  const readList = <T>(readItem: () => T): readonly T[] => {
    const length = input.read();
    if (length === 0) return NONE;
    const items = new Array<T>(length);
    for (let i = 0; i < length; i++) items[i] = readItem();
    return items;
  };

  const newDefs = readList(() => {
    const def = new Def(DEF_KINDS[input.read()] as DefKind, readString(), file, readDef());
    def.identity = mix(keyOf(def), input.read());
    defs.push(def);
    return def;
  });
  for (let left = input.read(); left > 0; left--) {
    exprs.push(
      makeExpr(OPS[input.read()] as Op, readExpr(), readList(readExpr), readString(), input.read(), readDef()),
    );
  }
  for (const def of newDefs) {
    def.flags = input.read();
    def.slot = input.read() - 1;
    def.type = readExpr();
    def.implied = readExpr();
    def.parameterTypes = readString();
    def.space = readString();
    def.opens = readString();
    def.bases = readList(readExpr);
    def.typeParameters = readList(readDef);
    def.members = readList(readDef);
    def.parameters = readList(readParameter);
  }
  const references = readList(() => {
    const kind = REFERENCE_KINDS[input.read()] as ReferenceKind;
    const hasManner = kind === "import" || kind === "load";
    return { kind, holder: readDef(), target: readExpr(), line: input.read(), manner: hasManner ? input.read() : 0 };
  });
  return { defs, exprs, strings, references };
}
