/**
 * Fills the syntax view straight from the parser's memory, which is several times faster than a cursor's calls into
 * WebAssembly. The layouts are tree-sitter's private ones (`subtree.h`, `parser.h`), so the version is pinned, and a
 * test holds the result against a cursor's walk for every grammar.
 */
import { type Comment, SyntaxNode } from "./syntax-node.ts";

export interface NodeKind {
  readonly type: string;
  readonly role: "named" | "token" | "comment" | "punctuation";
}

/** A grammar's tables, copied out once. */
export interface GrammarTables {
  /** By symbol. */
  readonly kinds: readonly NodeKind[];
  /** By production, then by a child's position: the symbol that renames the child, or 0. */
  readonly aliases: readonly Uint16Array[];
  /** By production, then by a child's position. */
  readonly fields: readonly (readonly string[])[];
}

/** Byte offsets in `TSLanguage`. */
const GRAMMAR = {
  productionCount: 28,
  fieldCount: 32,
  aliasRowLength: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  publicSymbols: 76,
  aliasRows: 84,
} as const;

/** A subtree is an 8-byte slot: a small leaf in place if its lowest bit is set, else a pointer to its data. */
const SLOT_WORDS = 2;
const INLINE_VISIBLE = 2;
const INLINE_EXTRA = 8;

/** Offsets in `SubtreeHeapData`, in words. The slots of its children lie just before it. */
const PADDING = 1;
const SIZE = 4;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const FLAGS = 11;
const PRODUCTION = 16;
const HEAP_VISIBLE = 1;
const HEAP_EXTRA = 4;

const ERROR_KIND: NodeKind = { type: "ERROR", role: "named" };
const ERROR_SYMBOL = 0xffff;

/** `kinds` and `fieldNames` are by id, as the public API gives them. */
export function readTables(
  memory: ArrayBuffer,
  grammar: number,
  kinds: readonly NodeKind[],
  fieldNames: readonly string[],
): GrammarTables {
  const data = new DataView(memory);
  const word = (offset: number): number => data.getUint32(grammar + offset, true);
  const half = (address: number): number => data.getUint16(address, true);
  const rowLength = half(grammar + GRAMMAR.aliasRowLength);
  const aliases: Uint16Array[] = [];
  const fields: string[][] = [];
  for (let production = 0; production < word(GRAMMAR.productionCount); production++) {
    const row = word(GRAMMAR.aliasRows) + 2 * production * rowLength;
    aliases.push(new Uint16Array(memory, row, production === 0 ? 0 : rowLength).slice());

    const names: string[] = [];
    const slice = word(GRAMMAR.fieldSlices) + 4 * production;
    const entryCount = word(GRAMMAR.fieldCount) === 0 ? 0 : half(slice + 2);
    for (let i = 0; i < entryCount; i++) {
      const entry = word(GRAMMAR.fieldEntries) + 4 * (half(slice) + i);
      const position = data.getUint8(entry + 2);
      const isInherited = data.getUint8(entry + 3) !== 0;
      while (names.length <= position) names.push("");
      if (!isInherited) names[position] ||= fieldNames[half(entry)] as string;
    }
    fields.push(names);
  }
  const publicKind = (_: NodeKind, symbol: number): NodeKind =>
    kinds[half(word(GRAMMAR.publicSymbols) + 2 * symbol)] as NodeKind;
  return { kinds: kinds.map(publicKind), aliases, fields };
}

/** A subtree whose children are being read. Hidden ones hand their children, and their field, to the node around. */
class Frame {
  /** Word indexes of the next child's slot, and of the end of the slots. */
  slot = 0;
  end = 0;
  /** Counts the children that the production has: all but comments and other extras. */
  position = 0;
  production = 0;
  field = "";
  node: SyntaxNode | undefined = undefined;
  firstChild = 0;
  firstToken = 0;
}

/** Gives `root` its descendants, and collects the comments. `tree` is the address of a `TSTree`. */
export function fillFromMemory(
  memory: ArrayBuffer,
  tree: number,
  { kinds, aliases, fields }: GrammarTables,
  root: SyntaxNode,
  comments: Comment[],
): void {
  const words = new Int32Array(memory);
  const rootSlot = words[tree >>> 2] as number;
  if (rootSlot & 1) return;

  // Nodes wait here until their parent ends, so that each list is allocated once, at its size.
  const children: SyntaxNode[] = [];
  const tokens: SyntaxNode[] = [];
  let childCount = 0;
  let tokenCount = 0;
  let frame = new Frame();
  const frames = [frame];
  enter(frame, words, rootSlot >>> 2);
  frame.node = root;

  // In bytes of UTF-16. A parent's padding and size are those of its children, so only what is not entered counts.
  let offset = 0;
  for (let depth = 0; ; ) {
    if (frame.slot === frame.end) {
      const { node, firstChild, firstToken } = frame;
      if (node) {
        if (childCount > firstChild) node.children = listOf(children, firstChild, childCount);
        if (tokenCount > firstToken) node.tokens = listOf(tokens, firstToken, tokenCount);
        childCount = firstChild;
        tokenCount = firstToken;
      }
      if (depth === 0) return;
      frame = frames[--depth] as Frame;
      continue;
    }

    const head = words[frame.slot] as number;
    const isInline = (head & 1) !== 0;
    const data = head >>> 2;
    let symbol: number;
    let start: number;
    let end: number;
    let isVisible: boolean;
    let isExtra: boolean;
    if (isInline) {
      const sizes = words[frame.slot + 1] as number;
      symbol = (head >>> 8) & 0xff;
      start = offset + ((sizes >>> 16) & 0xff);
      end = start + (sizes >>> 24);
      isVisible = (head & INLINE_VISIBLE) !== 0;
      isExtra = (head & INLINE_EXTRA) !== 0;
    } else {
      const flags = words[data + FLAGS] as number;
      symbol = (words[data + SYMBOL] as number) & 0xffff;
      start = offset + (words[data + PADDING] as number);
      end = start + (words[data + SIZE] as number);
      isVisible = (flags & HEAP_VISIBLE) !== 0;
      isExtra = (flags & HEAP_EXTRA) !== 0;
    }
    frame.slot += SLOT_WORDS;

    let field = "";
    if (!isExtra) {
      const position = frame.position++;
      const aliasRow = aliases[frame.production] as Uint16Array;
      const fieldRow = fields[frame.production] as readonly string[];
      field = (position < fieldRow.length && fieldRow[position]) || frame.field;
      if (position < aliasRow.length && aliasRow[position] !== 0) {
        symbol = aliasRow[position] as number;
        isVisible = true;
      }
    }

    let node: SyntaxNode | undefined;
    if (isVisible) {
      const { type, role } = symbol === ERROR_SYMBOL ? ERROR_KIND : (kinds[symbol] as NodeKind);
      if (role === "named") {
        node = new SyntaxNode(type, field, start >> 1, end >> 1, root.tree);
        children[childCount++] = node;
      } else if (role === "token") tokens[tokenCount++] = new SyntaxNode(type, field, start >> 1, end >> 1, root.tree);
      else if (role === "comment") comments.push({ start: start >> 1, end: end >> 1 });
    }
    if (isInline || words[data + CHILD_COUNT] === 0 || (isVisible && !node)) {
      offset = end;
      continue;
    }

    if (++depth === frames.length) frames.push(new Frame());
    frame = frames[depth] as Frame;
    enter(frame, words, data);
    frame.field = node ? "" : field;
    frame.node = node;
    frame.firstChild = childCount;
    frame.firstToken = tokenCount;
  }
}

function enter(frame: Frame, words: Int32Array, data: number): void {
  frame.slot = data - SLOT_WORDS * (words[data + CHILD_COUNT] as number);
  frame.end = data;
  frame.position = 0;
  frame.production = (words[data + PRODUCTION] as number) >>> 16;
}

/** Most lists are this short, and a literal is much cheaper than `slice`. */
function listOf(nodes: readonly SyntaxNode[], from: number, to: number): SyntaxNode[] {
  if (to - from === 1) return [nodes[from] as SyntaxNode];
  if (to - from === 2) return [nodes[from] as SyntaxNode, nodes[from + 1] as SyntaxNode];
  return nodes.slice(from, to);
}
