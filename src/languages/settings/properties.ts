/** Java's properties: a flat list of keys, whose dots are part of their names. */
import { keyExtractor } from "./keys.ts";

/** A comment, or a key and its value, which a backslash continues on the next line. */
const LINE = /^[ \t]*(?:[#!] ?(.*)|((?:[^\s=:\\]|\\.)+)[ \t]*[=:]?[ \t]*((?:[^\\\n]|\\[\s\S])*))?/gm;

export const extract = keyExtractor((text, list) => {
  let comments: string[] = [];
  for (const { 0: line, 1: comment, 2: name, 3: value, index } of text.matchAll(LINE)) {
    if (name !== undefined) {
      const key = list.add(name.replace(/\\([ =:])/g, "$1"), index, undefined);
      key.end = index + line.length;
      key.value = value?.replace(/\\\n\s*/g, "").trimEnd();
      key.doc = comments.join("\n");
    }
    if (comment === undefined) comments = [];
    else comments.push(comment);
  }
});
