/** What tells a file's language, apart from its extension. */

/** These win over the extension. */
const BY_FILE_NAME: readonly (readonly [RegExp, string])[] = [
  [/^CMakeLists\.txt$/i, "cmake"],
  [/^(?:Docker|Container)file$/i, "dockerfile"],
  [/^(?:Gem|Rake|Guard|Pod|Vagrant|Brew|Fast|Cap|Berks|Thor|Danger)file$|^config\.ru$/, "ruby"],
  [/^(?:SConstruct|SConscript|wscript)$/, "python"],
  [/^Jakefile$/, "javascript"],
  [/^\.(?:bashrc|bash_profile|bash_aliases|profile|zshrc|zshenv|zprofile)$|^PKGBUILD$/, "bash"],
  [/^\.(?:babel|eslint|prettier|swc|jshint)rc$/, "json"],
  [/^\.clang-(?:format|tidy)$/, "yaml"],
  [/^Pipfile$/, "toml"],
  [/^(?:Web|App)\.config$/i, "xml"],
  [/^\.emacs$/, "elisp"],
  [/^\.Rprofile$/, "r"],
];
const ANY_FILE_NAME = new RegExp(BY_FILE_NAME.map(([pattern]) => pattern.source).join("|"), "i");

/** `Dockerfile.dev`. A known extension wins over this, as in `Dockerfile.md`. */
const DOCKERFILE_VARIANT = /^(?:Docker|Container)file[.-](?!.*dockerignore$)/i;

const BY_INTERPRETER: readonly (readonly [RegExp, string])[] = [
  [/^(?:python|pypy|uv)$/, "python"],
  [/^(?:ba|da|z|k|a)?sh$/, "bash"],
  [/^node(?:js)?$/, "javascript"],
  [/^(?:deno|bun|tsx|ts-node)$/, "typescript"],
  [/^j?ruby$/, "ruby"],
  [/^php$/, "php"],
  [/^lua(?:jit)?$/, "lua"],
  [/^Rscript$/, "r"],
  [/^elixir$/, "elixir"],
  [/^escript$/, "erlang"],
  [/^run(?:ghc|haskell)$/, "haskell"],
  [/^ocaml$/, "ocaml"],
  [/^swift$/, "swift"],
  [/^kotlin$/, "kotlin"],
  [/^scala$/, "scala"],
  [/^dart$/, "dart"],
];

export function idByFileName(fileName: string): string | undefined {
  return ANY_FILE_NAME.test(fileName) ? BY_FILE_NAME.find(([pattern]) => pattern.test(fileName))?.[1] : undefined;
}

export function idByFileNamePrefix(fileName: string): string | undefined {
  return DOCKERFILE_VARIANT.test(fileName) ? "dockerfile" : undefined;
}

/** `start` is the beginning of the file's text. */
export function idByShebang(start: string): string | undefined {
  const words = /^#!(.*)/.exec(start)?.[1]?.trim().split(/\s+/) ?? [];
  const programs = words.filter((word) => !/^-|=/.test(word)).map((word) => word.slice(word.lastIndexOf("/") + 1));
  const interpreter = programs.find((program) => program !== "env" && program !== "npx")?.replace(/[\d.]+$/, "");
  return interpreter ? BY_INTERPRETER.find(([pattern]) => pattern.test(interpreter))?.[1] : undefined;
}
