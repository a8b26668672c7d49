/** From the keys that a scanner finds to nodes, within limits that keep data out of the graph. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { deepestLevelWithin, noteLimit, Outline } from "../scanning/outline.ts";
import { holdsSecret, isSecretName, mustHide } from "./secrets.ts";

export interface Key {
  readonly name: string;
  readonly start: number;
  end: number;
  readonly parent: Key | undefined;
  readonly level: number;
  /** A scalar, as written. */
  value?: string | undefined;
  doc?: string | undefined;
}

const MAX_FILE_LENGTH = 100_000;
const MAX_KEYS = 200;
const MAX_LEVELS = 6;
const MAX_VALUE_LENGTH = 80;
const DATA_FOLDER = /(?:^|\/)(?:_*fixtures?_*|test[-_]?data|_*snapshots_*|locales?|i18n|l10n|translations)\//i;

export class KeyList {
  /** Each comes after its parent. */
  readonly keys: Key[] = [];
  /** What the scanner could not read. */
  note: string | undefined;

  add(name: string, start: number, parent: Key | undefined): Key {
    const key = { name, start, end: start, parent, level: parent ? parent.level + 1 : 0 };
    this.keys.push(key);
    return key;
  }

  /** Scanners go one level past the limit, so that the cut is noticed. */
  entersBelow(key: Key | undefined): boolean {
    return !key || key.level < MAX_LEVELS;
  }
}

export function keyExtractor(scan: (text: string, list: KeyList) => void): Extractor {
  return (text, facts) => {
    if (DATA_FOLDER.test(facts.root.file.path)) return noteLimit(facts, "Keys are not indexed in a folder of data.");
    if (text.length > MAX_FILE_LENGTH) return noteLimit(facts, "Keys are not indexed in a file of this size.");
    const list = new KeyList();
    scan(text, list);
    if (list.note) noteLimit(facts, list.note);
    const levels = list.keys.map((key) => key.level);
    const deepest = Math.min(MAX_LEVELS - 1, deepestLevelWithin(levels, MAX_KEYS));
    const kept = list.keys.filter((key) => key.level <= deepest);
    if (kept.length < list.keys.length) {
      noteLimit(facts, deepest < 0 ? "Keys are not indexed: too many." : `Keys are indexed to depth ${deepest + 1}.`);
    }
    addNodes(kept, new Outline(facts, text));
  };
}

function addNodes(keys: readonly Key[], outline: Outline): void {
  for (const { parent, end } of keys.toReversed()) if (parent && parent.end < end) parent.end = end;
  const defs = new Map<Key | undefined, Def>();
  const secrets = new Set<Key | undefined>();
  for (const key of keys) {
    const { name, start, end, parent, doc = "" } = key;
    if (secrets.has(parent) || isSecretName(name)) secrets.add(key);
    // A comment may be an old setting, with its value.
    const safeDoc = holdsSecret(doc) ? "" : doc;
    const signature = signatureOf(key, secrets.has(key));
    defs.set(
      key,
      outline.add({
        kind: "part",
        name: name || '""',
        start,
        end,
        signature,
        doc: safeDoc,
        container: defs.get(parent),
      }),
    );
  }
}

function signatureOf({ name, value }: Key, hasSecretName: boolean): string {
  if (!value) return name;
  const shown = value.slice(0, MAX_VALUE_LENGTH);
  if (mustHide(value.slice(0, MAX_VALUE_LENGTH * 4), hasSecretName)) return `${name} = (hidden)`;
  return `${name} = ${shown}${shown === value ? "" : "…"}`;
}
