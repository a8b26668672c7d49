/** Whether a file is part of an ordinary build for linux/amd64, by its name and its constraint lines. */
import { fileNameOf } from "../../model/paths.ts";

const SYSTEMS = new Set(
  `aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows
  zos`.split(/\s+/),
);
const ARCHITECTURES = new Set(
  `386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64
  ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`.split(/\s+/),
);
const SET_TAGS = new Set(["linux", "amd64", "amd64.v1", "unix", "gc", "cgo"]);

/** The constraint among the comments above a package clause, in `//go:build` syntax; `""` if there is none. */
export function constraintOf(comments: readonly string[]): string {
  const modern = comments.find((comment) => /^\/\/go:build\s/.test(comment));
  if (modern) return modern.slice("//go:build".length);
  // In the older form, lines and commas mean "and", and spaces mean "or".
  return comments
    .flatMap((comment) => /^\/\/\s*\+build\s+(\S.*)/.exec(comment)?.[1] ?? [])
    .map((options) => `(${options.trim().replace(/\s+/g, "||").replaceAll(",", "&&")})`)
    .join("&&");
}

export function isBuilt(path: string, constraint: string): boolean {
  return nameAllows(fileNameOf(path)) && (constraint === "" || holds(constraint));
}

function nameAllows(fileName: string): boolean {
  if (fileName.startsWith("_") || fileName.startsWith(".")) return false;
  const suffixes = (fileName.split(".", 1)[0] as string).split("_").slice(1);
  if (suffixes.at(-1) === "test") suffixes.pop();
  if (ARCHITECTURES.has(suffixes.at(-1) ?? "") && suffixes.pop() !== "amd64") return false;
  const system = suffixes.at(-1) ?? "";
  return system === "linux" || !SYSTEMS.has(system);
}

function holds(constraint: string): boolean {
  const tokens = constraint.match(/&&|\|\||[!()]|[\w.]+/g) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const anyOf = (): boolean => {
    let result = allOf();
    while (take("||")) result = allOf() || result;
    return result;
  };
  const allOf = (): boolean => {
    let result = operand();
    while (take("&&")) result = operand() && result;
    return result;
  };
  const operand = (): boolean => {
    if (take("!")) return !operand();
    if (take("(")) {
      const result = anyOf();
      take(")");
      return result;
    }
    const tag = tokens[at++] ?? "";
    return SET_TAGS.has(tag) || tag.startsWith("go1.");
  };
  return anyOf();
}
