/** Environment variables, known only from the code that reads them. No `.env` file is opened. */
import type { Framework, LinkedFile, Operand, Site, SiteReader } from "../../linker/framework.ts";
import type { Fragment } from "../../model/fragments.ts";
import { ENVIRONMENT_VARIABLE } from "../../model/graph.ts";
import { isTestFile } from "../../model/test-files.ts";
import type { Derivation } from "../derived.ts";
import { ANY_FILE, eachNamed, namesAlong } from "../readers.ts";

interface VariableRead extends Fragment {
  readonly kind: "variable";
  readonly name: string;
  readonly reader: number;
}

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

function addReads({ line, holder }: Site, file: LinkedFile, names: readonly string[] = []): void {
  for (const name of names.filter((text) => VARIABLE_NAME.test(text)))
    file.emit<VariableRead>({ kind: "variable", line, name, reader: holder.node });
}

/** Reads the first argument of a callee that passes the test. */
function firstArgumentOf(isReader: (callee: Operand) => boolean): SiteReader {
  return (site, file) => {
    if (isReader(site.callee)) addReads(site, file, (site.args[0] ?? site.keyword("key"))?.texts());
  };
}

function comesFrom(pattern: RegExp): SiteReader {
  return firstArgumentOf((callee) => pattern.test(namesAlong(callee.origin()).join(".")));
}

/** For a function of the standard library, which a prelude may hold. `owners` are the names before its dot. */
function standardIn(...owners: (string | undefined)[]): SiteReader {
  return firstArgumentOf((callee) => {
    const end = callee.deadEnd();
    return end !== undefined && owners.includes(end.owner?.name) && !end.owner?.definition();
  });
}

function variablesIn(
  language: string,
  family: string,
  description: string,
  readers: Pick<Framework, "calls" | "files">,
): Framework {
  return { name: `Environment variables in ${language}`, description, families: [family], packages: [], ...readers };
}

const NODE_ENV = /^(?:(?:node:|globalThis\.|global\.)?process|import\.meta|Bun)\.env\.\w+$/;

const readMemberOfEnv: SiteReader = (site, file) => {
  const path = namesAlong(site.callee.origin()).join(".");
  if (NODE_ENV.test(path) && site.name !== "hasOwnProperty") addReads(site, file, [site.name]);
};

const readOutsideCall = firstArgumentOf((callee) => !callee.definition());
const readOsEnviron = comesFrom(/^os\.(?:getenv|environ\.(?:get|pop|setdefault|__getitem__))$/);

export const ENVIRONMENT: readonly Framework[] = [
  variablesIn(
    "JavaScript",
    "typescript",
    "Members of `process.env`, `import.meta.env` and `Bun.env`, and `Deno.env.get`",
    {
      files: {
        matching: ANY_FILE,
        read: (file) => file.eachSite("use", readMemberOfEnv, (_, owner) => owner === "env"),
      },
      calls: { get: (site, file) => site.receiver?.name === "env" && comesFrom(/^Deno\.env\.get$/)(site, file) },
    },
  ),
  variablesIn("Python", "python", "`os.getenv`, and `os.environ` by index, `get`, `pop` or `setdefault`", {
    calls: { getenv: readOsEnviron },
    files: {
      matching: ANY_FILE,
      read(file) {
        for (const kind of ["call", "use"] as const)
          file.eachSite(kind, readOsEnviron, (_, owner) => owner === "environ");
      },
    },
  }),
  variablesIn("Go", "go", "`os.Getenv` and `os.LookupEnv`", {
    calls: eachNamed("Getenv LookupEnv", comesFrom(/^(?:os|syscall)\.\w+$/)),
  }),
  variablesIn("C and C++", "c", "`getenv` and `secure_getenv`, of a literal", {
    calls: eachNamed("getenv secure_getenv", standardIn(undefined, "", "std")),
  }),
  variablesIn("Java", "jvm", "`System.getenv`", { calls: eachNamed("getenv", standardIn("System")) }),
  variablesIn("Rust", "rust", "`env::var` and `env::var_os`, of a name in capitals", {
    calls: eachNamed("var var_os", standardIn("env")),
  }),
  variablesIn("Ruby", "ruby", "`ENV[…]` and `ENV.fetch`", {
    files: {
      matching: ANY_FILE,
      read: (file) =>
        file.eachSite("call", readOutsideCall, (name, owner) => owner === "ENV" && /^(?:\[\]|fetch|key\?)$/.test(name)),
    },
  }),
  variablesIn("PHP", "php", "`getenv`, `$_ENV[…]` and Laravel's `env`", {
    calls: eachNamed("getenv env", (site, file) => site.receiver || readOutsideCall(site, file)),
    files: { matching: ANY_FILE, read: (file) => file.eachSite("use", readOutsideCall, (name) => name === "$_ENV") },
  }),
  variablesIn("C#", "dotnet", "`Environment.GetEnvironmentVariable`", {
    calls: eachNamed("GetEnvironmentVariable", standardIn("Environment")),
  }),
];

/** A variable is one node, which lies where it is first read, by path and outside the tests if it can. */
export function joinEnvironment(derivation: Derivation): void {
  const reads = derivation.fragments<VariableRead>("variable");
  reads.sort((a, b) => Number(isTestFile(a.file.path)) - Number(isTestFile(b.file.path)));
  const nodes = new Map<string, number | undefined>();
  for (const { file, line, name, reader } of reads) {
    const signature = `${ENVIRONMENT_VARIABLE} ${name}`;
    const source =
      nodes.get(name) ?? derivation.addNode(file, { label: "CodeResource", name, line, signature, doc: "" });
    nodes.set(name, source);
    if (source !== undefined)
      derivation.addEdge(file, { type: "CONFIGURES", source, target: reader, line, strategy: "key" });
  }
}
