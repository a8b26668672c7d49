/** Calls and members where argument labels are part of a function's name, as in Swift. */
import { type Expr, Meaning } from "../model/expr.ts";
import { type Def, Flag, type Parameter, TRAILING_CLOSURE } from "../model/facts.ts";
import type { Hit } from "./ancestry.ts";
import type { Typed } from "./values.ts";

/** The parameter of each argument, or undefined if the labels do not fit. */
export function matchLabels({ parameters }: Def, args: readonly Expr[]): Parameter[] | undefined {
  const matched: Parameter[] = [];
  let next = 0;
  for (const [i, arg] of args.entries()) {
    const label = arg.op === "keyword" ? arg.name : "";
    const previous = matched[i - 1];
    if (label === "" && previous?.kind === "rest") {
      matched.push(previous);
      continue;
    }
    const at =
      label === TRAILING_CLOSURE
        ? closureParameter(parameters, next, args[i + 1]?.name)
        : parameters.findIndex(({ name, kind }, j) => j >= next && (name === label || kind === "required"));
    const parameter = parameters[at];
    if (!parameter || (label !== TRAILING_CLOSURE && parameter.name !== label)) return undefined;
    matched.push(parameter);
    next = at + 1;
  }
  return parameters.some(({ kind }, j) => j >= next && kind === "required") ? undefined : matched;
}

/** The first that needs an argument, else the first written as a function (SE-0286), else the last: it may be an alias. */
function closureParameter(parameters: readonly Parameter[], from: number, nextLabel: string | undefined): number {
  const taken = parameters.findIndex(({ name }, j) => j >= from && name === nextLabel);
  const open = parameters.slice(from, taken === -1 ? undefined : taken);
  const chosen =
    open.find(({ kind }) => kind === "required") ?? open.find(({ type }) => type.op === "definition") ?? open.at(-1);
  return chosen ? parameters.indexOf(chosen) : -1;
}

export function haveSameLabels(a: Def, b: Def): boolean {
  return (
    a.has(Flag.Labelled) === b.has(Flag.Labelled) && a.parameters.every(({ name }, i) => name === b.parameters[i]?.name)
  );
}

/** Among the members of one name, those that a mention can mean: the methods if it is called, else the property. */
export function meantHits(owner: Typed, hits: readonly Hit[], meaning: Meaning): readonly Hit[] {
  let defs = hits.flatMap((hit) => hit.defs);
  if (defs.length < 2 || meaning === Meaning.Type) return hits;
  const prefer = (wanted: (def: Def) => boolean): void => {
    const kept = defs.filter(wanted);
    if (kept.length > 0) defs = kept;
  };
  const dropTwins = (loses: (def: Def) => boolean): void => {
    const winners = new Set(defs.filter((def) => !loses(def)).map((def) => def.parameterTypes));
    prefer((def) => !loses(def) || !winners.has(def.parameterTypes));
  };
  prefer((def) => def.has(Flag.Labelled) === (meaning === Meaning.Function));
  dropTwins((def) => def.has(Flag.Static) !== (owner.kind === "type"));
  // A call through a protocol goes to its requirement, and one on a conforming type to the code that fulfils it.
  dropTwins((def) => (def.container?.kind === "interface") !== (owner.def.kind === "interface"));
  const meant = new Set(defs);
  return hits
    .map(({ ancestor, defs: all }) => ({ ancestor, defs: all.filter((def) => meant.has(def)) }))
    .filter((hit) => hit.defs.length > 0);
}
