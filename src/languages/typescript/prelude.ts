/** The standard types, as far as they carry element types or callbacks. Other common methods are only named. */
import { AWAITED, YIELDED } from "./names.ts";

/** Methods that all give one type. */
function giving(type: string, names: string): string {
  return names
    .split(/\s+/)
    .map((name) => `${name}(...args: any[]): ${type};`)
    .join("\n");
}

function settling(type: string): string {
  return `${type} | Promise<${type}>`;
}

/** A name that nothing defines, so that its values count as external. */
const OUTSIDE = "Outside";

const VISITOR = "(value: T, index: number, all: T[])";

export const PRELUDE = `
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = U & T;
type ReadonlyArray<T> = Array<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type ReadonlySet<T> = Set<T>;
type PromiseLike<T> = Promise<T>;
type IterableIterator<T> = Iterator<T>;
type IteratorObject<T> = Iterator<T>;
type ArrayIterator<T> = Iterator<T>;
type MapIterator<T> = Iterator<T>;
type SetIterator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;
type Record<K, V> = { [key: string]: V };

declare class Object {
  static keys(object: any): string[];
  static fromEntries<T>(entries: Iterable<[any, T]>): Record<string, T>;
  static freeze<T>(object: T): T;
  static seal<T>(object: T): T;
  static getPrototypeOf<T>(object: T): T;
  ${giving("string", "toString toLocaleString")}
  ${giving("boolean", "hasOwnProperty isPrototypeOf propertyIsEnumerable")}
  valueOf(): any;
}
declare class Function { ${giving("any", "call apply bind")} }
declare class Boolean {}
declare class Number { ${giving("string", "toFixed toPrecision toExponential")} }
declare class String {
  [index: number]: string;
  [Symbol.iterator](): Iterator<string>;
  length: number;
  split(...args: any[]): string[];
  match(pattern: any): string[];
  matchAll(pattern: any): Iterator<string[]>;
  replace(pattern: any, by: string | ((match: string, ...groups: string[]) => string)): string;
  replaceAll(pattern: any, by: string | ((match: string, ...groups: string[]) => string)): string;
  ${giving("string", "at charAt concat normalize padEnd padStart repeat slice substr substring trim trimEnd trimStart")}
  ${giving("string", "toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase trimLeft trimRight")}
  ${giving("number", "charCodeAt codePointAt indexOf lastIndexOf localeCompare search")}
  ${giving("boolean", "endsWith includes startsWith")}
}
declare class RegExp { exec(text: string): string[]; test(text: string): boolean; }
declare class Date {
  ${giving("number", "getTime getFullYear getMonth getDate getDay getHours getMinutes getSeconds setTime setDate")}
  ${giving("string", "toISOString toJSON toUTCString toLocaleDateString toLocaleTimeString")}
}

interface Iterable<T> { [Symbol.iterator](): Iterator<T>; }
interface AsyncIterable<T> { [Symbol.asyncIterator](): AsyncIterator<T>; }
interface IteratorResult<T> { value: T; done: boolean; }
interface Iterator<T> extends Iterable<T> {
  "${YIELDED}": T;
  next(value?: any): IteratorResult<T>;
  map<U>(visit: ${VISITOR} => U): Iterator<U>;
  filter(visit: ${VISITOR} => any): Iterator<T>;
  find(visit: ${VISITOR} => any): T;
  forEach(visit: ${VISITOR} => any): void;
  toArray(): T[];
}
interface AsyncIterator<T> extends AsyncIterable<T> {
  "${YIELDED}": T;
  next(value?: any): Promise<IteratorResult<T>>;
}
interface Generator<T> extends Iterator<T> {}
interface AsyncGenerator<T> extends AsyncIterator<T> {}
interface ArrayLike<T> { [index: number]: T; length: number; }

declare class Array<T> implements Iterable<T>, ArrayLike<T> {
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, visit: (value: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  static isArray(value: any): boolean;
  [index: number]: T;
  [Symbol.iterator](): Iterator<T>;
  length: number;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  map<U>(visit: ${VISITOR} => U, self?: any): U[];
  flatMap<U>(visit: ${VISITOR} => U | U[], self?: any): U[];
  filter(visit: ${VISITOR} => any, self?: any): T[];
  find(visit: ${VISITOR} => any, self?: any): T;
  findLast(visit: ${VISITOR} => any, self?: any): T;
  findIndex(visit: ${VISITOR} => any, self?: any): number;
  findLastIndex(visit: ${VISITOR} => any, self?: any): number;
  forEach(visit: ${VISITOR} => any, self?: any): void;
  some(visit: ${VISITOR} => any, self?: any): boolean;
  every(visit: ${VISITOR} => any, self?: any): boolean;
  reduce(fold: (total: T, value: T, index: number) => T): T;
  reduce<U>(fold: (total: U, value: T, index: number) => U, start: U): U;
  reduceRight(fold: (total: T, value: T, index: number) => T): T;
  reduceRight<U>(fold: (total: U, value: T, index: number) => U, start: U): U;
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  flat(depth?: number): any[];
  entries(): Iterator<[number, T]>;
  keys(): Iterator<number>;
  values(): Iterator<T>;
  join(separator?: string): string;
  includes(...args: any[]): boolean;
  ${giving("T", "at pop shift")}
  ${giving("T[]", "concat copyWithin fill reverse slice splice toReversed toSpliced with")}
  ${giving("number", "indexOf lastIndexOf")}
}
declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  [Symbol.iterator](): Iterator<[K, V]>;
  size: number;
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(visit: (value: V, key: K) => any, self?: any): void;
  entries(): Iterator<[K, V]>;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  ${giving("boolean", "has delete clear")}
}
declare class Set<T> implements Iterable<T> {
  constructor(values?: Iterable<T>);
  [Symbol.iterator](): Iterator<T>;
  size: number;
  add(value: T): this;
  forEach(visit: (value: T, same: T) => any, self?: any): void;
  entries(): Iterator<[T, T]>;
  ${giving("Iterator<T>", "keys values")}
  ${giving("boolean", "has delete clear")}
}
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakSet<T> extends Set<T> {}
declare class WeakRef<T> { constructor(target: T); deref(): T; }

declare class Promise<T> {
  constructor(run: (resolve: (value: T) => void, reject: (reason: any) => void) => void);
  static resolve<T>(value?: ${settling("T")}): Promise<T>;
  static all<A, B, C, D, E, F>(values: [${[..."ABCDEF"].map(settling)}]): Promise<[A, B, C, D, E, F]>;
  static all<T>(values: Iterable<${settling("T")}>): Promise<T[]>;
  static allSettled<T>(values: Iterable<${settling("T")}>): Promise<{ value: T; reason: any }[]>;
  static race<T>(values: Iterable<${settling("T")}>): Promise<T>;
  static any<T>(values: Iterable<${settling("T")}>): Promise<T>;
  "${AWAITED}": T;
  then<U>(use?: (value: T) => ${settling("U")}, recover?: (reason: any) => any): Promise<U>;
  catch(recover?: (reason: any) => any): Promise<T>;
  finally(finish?: () => any): Promise<T>;
}
declare class JSON { static parse(text: string, revive?: any): any; static stringify(...args: any[]): string; }
declare function structuredClone<T>(value: T): T;

interface HostObject {
  ${giving(OUTSIDE, "on once off emit addListener removeListener removeAllListeners pipe write end destroy close")}
  ${giving(OUTSIDE, "addEventListener removeEventListener dispatchEvent preventDefault stopPropagation postMessage")}
  ${giving(OUTSIDE, "querySelector querySelectorAll getElementById createElement appendChild removeChild insertBefore")}
  ${giving(OUTSIDE, "getAttribute setAttribute removeAttribute getBoundingClientRect focus blur click contains")}
  ${giving(OUTSIDE, "remove toggle append prepend closest matches cloneNode replaceChild hasAttribute setProperty")}
  ${giving(OUTSIDE, "getItem setItem removeItem observe disconnect digest")}
  ${giving(OUTSIDE, "log warn error info debug json text send status abort subarray")}
}
`;
