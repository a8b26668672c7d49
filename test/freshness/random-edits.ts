/** Edits that need no knowledge of a language, and still break and mend imports, types and inheritance. */
import path from "node:path";
import fc from "fast-check";

const pick = (items, n) => items[n % items.length];
const WORD = /[A-Za-z_]\w+/g;
const changeLines = (change) => (files, file, a, b) => {
  const lines = files[file].split("\n");
  change(lines, a % lines.length, b % lines.length);
  return { ...files, [file]: lines.join("\n") };
};
const without = (files, file) => Object.fromEntries(Object.entries(files).filter(([name]) => name !== file));

const EDITS = {
  deleteLine: changeLines((lines, a) => lines.splice(a, 1)),
  shiftLines: changeLines((lines, a) => lines.splice(a, 0, "", "")),
  copyLine: changeLines((lines, a, b) => lines.splice(b, 0, lines[a])),
  swapLines: changeLines((lines, a, b) => {
    [lines[a], lines[b]] = [lines[b], lines[a]];
  }),
  /** One word becomes another of the project, of the same case, so that types mostly become types. */
  replaceWord(files, file, a, b) {
    const word = pick([...files[file].matchAll(WORD)], a);
    if (!word) return files;
    const isType = (text) => /^[A-Z]/.test(text);
    const words = [...new Set(Object.values(files).join("\n").match(WORD))];
    const other = pick(
      words.filter((text) => isType(text) === isType(word[0])),
      b,
    );
    const text = files[file];
    return { ...files, [file]: text.slice(0, word.index) + other + text.slice(word.index + word[0].length) };
  },
  renameInFile(files, file, a) {
    const word = pick(files[file].match(WORD) ?? [], a);
    return { ...files, [file]: files[file].replace(WORD, (found) => (found === word ? `${word}2` : found)) };
  },
  deleteFile: (files, file) => (Object.keys(files).length > 2 ? without(files, file) : files),
  copyFile: (files, file, a) => ({ ...files, [movedTo(files, file, a)]: files[file] }),
  moveFile: (files, file, a) => ({ ...without(files, file), [movedTo(files, file, a)]: files[file] }),
  restoreFile(files, _file, a, _b, original) {
    const file = pick(Object.keys(original), a);
    return { ...files, [file]: original[file] };
  },
  ignoreFile: (files, file, a) => ({ ...files, ".gitignore": a % 2 ? `/${file}\n` : "" }),
  /** As a branch switch does. */
  restoreAll: (_files, _file, _a, _b, original) => original,
};

function movedTo(files, file, n) {
  const folder = path.posix.dirname(pick(Object.keys(files), n));
  return path.posix.join(folder, (n % 3 ? "" : "new_") + path.posix.basename(file));
}

const FAVOURED = ["replaceWord", "replaceWord", "replaceWord", "renameInFile", "deleteLine", "restoreFile"];
const choice = fc.noBias(fc.nat(9999));
export const anyEdit = fc.tuple(fc.noBias(fc.constantFrom(...Object.keys(EDITS), ...FAVOURED)), choice, choice, choice);

export function applyEdit(files, [kind, n, a, b], original) {
  return EDITS[kind](files, pick(Object.keys(files).sort(), n), a, b, original);
}
