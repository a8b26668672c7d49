/** The part of the standard library that carries types through a program. Names with `__` are made up. */

function documented(...tags: string[]): string {
  return `/**\n${tags.map((tag) => ` * @${tag}\n`).join("")} */`;
}

/** Functions of one signature over the type parameters `T` and `R`. */
function generic(names: string, parameters: Record<string, string>, result: string): string {
  const tags = Object.entries(parameters).map(([name, type]) => `param ${type} $${name}`);
  const list = Object.keys(parameters).map((name) => `$${name}`);
  const doc = documented("template T", "template R", ...tags, `return ${result}`);
  return names.replace(/\w+/g, (name) => `\n${doc}\nfunction ${name}(${list.join(", ")}) {}`);
}

/** Methods of which only the name matters: a call of one on an unknown value is not guessed. */
function named(names: string): string {
  return names.replace(/\w+/g, "function $&(): string;");
}

function returning(type: string, names: string): string {
  return names.replace(/\w+/g, (name) => `\n${documented(`return ${type}`)}\nfunction ${name}();`);
}

const KEYED = ["template K", "template V"];
const ITEMS = { array: "iterable<T>" };

export const PRELUDE = `<?php
class __String {}
${documented(...KEYED, "property V $__value")}
interface Traversable { ${returning("V", "current offsetGet")} }
${documented(...KEYED, "extends Traversable<K, V>")}
interface Iterator extends Traversable { ${named("key next rewind valid")} }
${documented(...KEYED, "extends Traversable<K, V>")}
interface IteratorAggregate extends Traversable { ${returning("Traversable<K, V>", "getIterator")} }
${documented(...KEYED)}
interface ArrayAccess { ${returning("V", "offsetGet")} ${named("offsetSet offsetExists offsetUnset")} }
${documented("template V", "extends Traversable<mixed, V>")}
class __Array extends Traversable {}
${["Generator", "ArrayIterator", "ArrayObject", "WeakMap"]
  .map((name) => `${documented(...KEYED, "implements Iterator<K, V>")}\nclass ${name} implements Iterator {}`)
  .join("\n")}
${["SplStack", "SplQueue", "SplDoublyLinkedList", "SplFixedArray"]
  .map(
    (name) => `${documented("template V", "implements Iterator<int, V>")}
class ${name} implements Iterator { ${returning("V", "pop shift top bottom dequeue")} }`,
  )
  .join("\n")}
${documented("template T")}
class WeakReference { ${returning("T", "get")} }
interface Countable { ${named("count")} }
interface Stringable { ${named("__toString")} }
interface JsonSerializable { ${named("jsonSerialize")} }
interface BackedEnum { ${returning("static", "from tryFrom")} ${returning("list<static>", "cases")} }
interface Throwable {
  ${named("getMessage getCode getFile getLine getTrace getTraceAsString")} ${returning("Throwable", "getPrevious")}
}
interface __Common {
  ${named(`format modify diff getTimestamp setTimezone getName getShortName getParameters getType getValue setValue invoke
    getMethod getMethods getProperty getProperties getAttributes newInstance setAccessible isPublic isStatic bindTo call
    prepare execute query exec fetch fetchAll bindValue close getPathname getFilename getRealPath getPath isDir isFile
    getAttribute setAttribute appendChild createElement attach detach contains push send`)}
}
${generic("array_map", { callback: "callable(T): R", ...ITEMS }, "array<R>")}
${generic("array_filter array_walk", { ...ITEMS, callback: "callable(T): bool" }, "array<T>")}
${generic("array_find", { ...ITEMS, callback: "callable(T): bool" }, "T")}
${generic("array_any array_all", { ...ITEMS, callback: "callable(T): bool" }, "bool")}
${generic("usort uasort", { ...ITEMS, callback: "callable(T, T): int" }, "bool")}
${generic("array_reduce", { ...ITEMS, callback: "callable(R, T): R", initial: "R" }, "R")}
${generic("current reset end next prev array_pop array_shift array_first array_last", ITEMS, "T")}
${generic(
  "array_values array_reverse array_slice array_splice array_unique array_diff array_diff_key array_intersect_key iterator_to_array",
  ITEMS,
  "array<T>",
)}
${generic("array_merge array_replace", { ...ITEMS, other: "iterable<T>" }, "array<T>")}
${generic("array_chunk", ITEMS, "array<array<T>>")}
${generic("call_user_func call_user_func_array", { callback: "callable(): R" }, "R")}
`;
