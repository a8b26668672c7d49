/** The calls and overrides that do not suit a changed signature. */
import { rulesOf } from "../../languages/index.ts";
import { argumentsFor } from "../../linker/calls.ts";
import { type Expr, UNKNOWN } from "../../model/expr.ts";
import { Def, Flag, type Reference } from "../../model/facts.ts";
import { decodeBody, decodeSurface } from "../../model/facts-decoder.ts";
import { nodeId } from "../../model/graph.ts";
import { keyOf, publishedKeysOf } from "../../model/lookup-keys.ts";
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import type { ChangedFile } from "../git/changed-files.ts";
import { linksOf } from "../links.ts";
import type { SourceLines } from "../source.ts";
import { overrideClosure } from "../structure.ts";
import type { Placed, SymbolChange } from "./changes.ts";
import type { OldFile } from "./old-facts.ts";
import { isCall, type Resolver, type StaleSite } from "./resolver.ts";
import { bindingProblem, type Misfit, meaningProblem, type Version } from "./signatures.ts";

export interface NewSignature {
  readonly node: GraphNode;
  readonly before: Version;
}

/** By the key of the present node. */
export function newSignatures(
  changes: ReadonlyMap<SymbolChange, GraphNode>,
  old: ReadonlyMap<string, OldFile>,
): Map<number, NewSignature> {
  const signatures = new Map<number, NewSignature>();
  const defsByFile = new Map<OldFile, Map<string, Def>>();
  for (const [change, node] of changes) {
    const { kind, before, after, isImplied } = change;
    const file = old.get(((before ?? after) as Placed).file.oldPath);
    if (file && kind === "added" && node.isConstructor && !isImplied) {
      // Until now the class was made with no arguments.
      signatures.set(node.key, {
        node,
        before: { def: new Def("function", node.name, file, undefined), signature: "" },
      });
    }
    if (!file || !before || kind !== "signature") continue;
    if (!defsByFile.has(file)) defsByFile.set(file, defsByDescriptor(file));
    const def = defsByFile.get(file)?.get(before.descriptor);
    if (def?.kind === "function") signatures.set(node.key, { node, before: { def, signature: before.signature } });
  }
  return signatures;
}

function defsByDescriptor(file: OldFile): Map<string, Def> {
  const { facts, nodes } = file.record;
  const descriptors = new Map(nodes.map(([, , slot, , , descriptor]) => [slot, descriptor]));
  const declared = decodeBody(facts.body, decodeSurface(facts.surface, file)).filter(({ kind }) => kind === "declares");
  return new Map(declared.map(({ holder }) => [descriptors.get(holder.slot) ?? "", holder]));
}

export function misfitSites(
  graph: GraphReader,
  resolver: Resolver,
  signatures: ReadonlyMap<number, NewSignature>,
  { files, source }: { files: readonly ChangedFile[]; source: SourceLines },
): StaleSite[] {
  const nodes = [...signatures.values()].map(({ node }) => node);
  const callers = new Set(
    linksOf(graph, nodes, "inbound", ["CALLS", "ASYNC_CALLS", "USAGE"]).map(({ far }) => far.file),
  );
  // Where counts must match, a call with the old count has no edge. It has looked the name up, though.
  const index = graph.linkIndex();
  const exact = [...signatures.values()].filter(({ node }) => rulesOf(node.language).exactArity);
  const keys = exact.flatMap(({ node, before: { def } }) => [
    keyOf(def),
    ...publishedKeysOf(def, rulesOf(node.language).family),
  ]);
  for (const id of index.dependentsOf(new Set(keys))) callers.add(index.fileById(id).path);
  const changed = new Map(files.map((file) => [file.path, file]));
  const sites: StaleSite[] = [];
  for (const file of callers) {
    const isUntouched = untouchedCalls(changed.get(file));
    const lines = source.of(file);
    for (const reference of resolver.referencesIn(file).filter((it) => isCall(it) || it.kind === "use")) {
      const { value, callees = [] } = resolver.resolve(reference) ?? {};
      if (reference.kind === "use" && value?.kind === "function" && isUntouched(reference)) {
        sites.push(...staleValue(reference, value.overloads[0]?.def as Def, signatures));
      }
      const unchosen = isCall(reference) && callees.length === 0 && value?.kind === "function" ? value.overloads : [];
      for (const { def, strategy } of [...callees, ...unchosen.map(({ def }) => ({ def, strategy: "scope" }))]) {
        const signature = signatures.get(nodeId(def.file.id, def.slot));
        if (!signature) continue;
        const { node, before } = signature;
        const args = value ? argumentsFor(value, reference.target.args) : reference.target.args;
        const overloads = value?.kind === "function" ? value.overloads.map((it) => it.def) : [def];
        const unbound = overloads.every((it) => bindingProblem(it, args)) && bindingProblem(def, args);
        const boundBefore = !bindingProblem(before.def, args);
        const untouched = isUntouched(reference);
        let misfit: Misfit | undefined;
        // A call that never bound is one that the facts misread, as when a decorator supplies an argument.
        if (unbound) misfit = boundBefore || !untouched ? { problem: unbound, certain: boundBefore } : undefined;
        else if (boundBefore && untouched) {
          const usesResult = !isBareCall(lines, reference.line, node.name);
          misfit = meaningProblem(before, { def, signature: node.signature }, { args, usesResult });
        }
        if (!misfit) continue;
        const certain = misfit.certain && strategy !== "name";
        sites.push({ file, line: reference.line, symbol: node.qualifiedName, problem: misfit.problem, certain });
      }
    }
  }
  return sites.concat(staleOverrides(graph, resolver, signatures));
}

const requiredBy = ({ parameters }: Def): Expr[] =>
  parameters.flatMap(({ kind }) => (kind === "required" ? UNKNOWN : []));

/** Whatever is handed a function calls it with the arguments that it used to need. */
function staleValue({ holder, line }: Reference, def: Def, signatures: ReadonlyMap<number, NewSignature>): StaleSite[] {
  const signature = signatures.get(nodeId(def.file.id, def.slot));
  if (!signature || requiredBy(def).length <= requiredBy(signature.before.def).length) return [];
  const problem = "needs more arguments now, and is passed as a value";
  return [{ file: holder.file.path, line, symbol: signature.node.qualifiedName, problem, certain: false }];
}

/** Whether a call starts a statement, and nothing is read from its result. */
function isBareCall(lines: readonly string[], line: number, name: string): boolean {
  const called = /^\s*(?:await |defer |go )?(?:[\w$#]+\.)*([\w$#]+)\((?!.*\)[.[!?])/.exec(lines[line - 1] ?? "")?.[1];
  const continues = /[(,[=>|&?+]\s*$/.test(lines[line - 2] ?? "") || /(?:[|&?+]|\),)\s*$/.test(lines[line - 1] ?? "");
  return called === name && !continues;
}

/** Tells whether the old text has a call's lines too, from its name to the bracket that closes its arguments. */
function untouchedCalls(file: ChangedFile | undefined): (call: Reference) => boolean {
  if (!file) return () => true;
  const linesOf = (text = ""): string[] => text.split("\n").map((line) => line.trim());
  const [old, lines] = [`\n${linesOf(file.oldText).join("\n")}\n`, linesOf(file.newText)];
  return ({ line }) => {
    let [end, depth] = [line - 1, 0];
    do for (const character of lines[end++] ?? "") depth += Number(character === "(") - Number(character === ")");
    while (depth > 0 && end < lines.length);
    return old.includes(`\n${lines.slice(line - 1, end).join("\n")}\n`);
  };
}

/** Overrides that took every argument of the old signature, and cannot take those of the new one. */
function staleOverrides(
  graph: GraphReader,
  resolver: Resolver,
  signatures: ReadonlyMap<number, NewSignature>,
): StaleSite[] {
  const defOf = ({ file, key }: GraphNode): Def | undefined =>
    resolver
      .referencesIn(file)
      .find(({ kind, holder }) => kind === "declares" && nodeId(holder.file.id, holder.slot) === key)?.holder;
  const methods = [...signatures.values()].map(({ node }) => node);
  return [...overrideClosure(graph, methods, "overrides")].flatMap(([key, overrides]) => {
    const { node, before } = signatures.get(key) as NewSignature;
    const base = defOf(node);
    return [...graph.nodes(overrides).values()].flatMap((override) => {
      const def = signatures.has(override.key) ? undefined : defOf(override);
      if (!base || !def || def.has(Flag.Labelled) || bindingProblem(def, requiredBy(before.def))) return [];
      if (!bindingProblem(def, requiredBy(base))) return [];
      const problem = "has an override with the old parameters";
      return { file: override.file, line: override.line, symbol: node.qualifiedName, problem, certain: false };
    });
  });
}
