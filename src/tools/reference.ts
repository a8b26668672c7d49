/** The text of docs/tools.md. */
import { MAX_FOLDER_NODES } from "../engines/structure.ts";
import { type ArgumentSchema, inputSchemaOf } from "./arguments.ts";
import { PROFILE_TOKENS } from "./budget.ts";
import { TOOLS } from "./registry.ts";
import { MAX_TEXT_LENGTH, type Tool } from "./tool.ts";

const code = (text: unknown): string => `\`${text}\``;

const COMMON = `## Answers

Every tool answers with one JSON envelope. Over MCP it is the text of the result's first content item.

| Field | Meaning |
|---|---|
| \`ok\`, \`profile\`, \`summary\` | Always present. The summary is a one-line answer, or the reason for a failure. |
| \`data\`, \`_tokenEstimate\` | On success. The estimate is the characters of \`data\` divided by 4. |
| \`errorCode\`, \`error\` | On failure. \`error\` has \`code\`, \`reason\`, \`recoverable\` and \`hint\`. |
| \`hint\` | What to try next. |
| \`omitted[]\` | For each shortened list: its \`path\`, the \`count\` left out, and \`how\` to get the rest. |
| \`contractWarnings[]\` | Aliases read, values rewritten and unknown arguments ignored. |
| \`stale\` | Present only if the answer may miss recent writes, as during a long build. It says why, and so does the summary. |

Paths in answers are relative to the project. Lines count from 1, and times are milliseconds since 1970.

### Budgets

Every tool takes \`profile\`: \`compact\` (the default, ${PROFILE_TOKENS.compact} tokens), \`balanced\` (${PROFILE_TOKENS.balanced}) or \`debug\` (no limit).
\`maxTokens\` overrides it. A budget drops whole list items, least relevant first. It cuts no other field, and counts
give the totals before the cut.

### Arguments

A value whose meaning is plain is mended and reported: \`"5"\` for a number, \`"true"\`, another letter case, \`class\` for
\`CodeClass\`, or a number above its maximum. \`null\` and \`""\` leave an optional argument out. A string holds at most
${MAX_TEXT_LENGTH} characters.

### Errors

| Code | Cause |
|---|---|
| \`TOOL_NOT_FOUND\` | The tool is unknown, or not in the offered set. |
| \`<TOOL>_INVALID_INPUT\` | An argument is missing or wrong. |
| \`ELEMENT_NOT_FOUND\` | No symbol matches. The hint has the nearest spellings. |
| \`ELEMENT_AMBIGUOUS\` | Several match. \`error.candidates[]\` has their ids, the most used first. |
| \`ELEMENT_TOO_LARGE\` | A folder to trace holds more than ${MAX_FOLDER_NODES} files and symbols. |
| \`PROJECT_NOT_FOUND\` | No project has that name or folder. |
| \`INDEX_NOT_READY\` | The first build is still running. The reason says how far it is. |
| \`<TOOL>_FAILED\` | An unexpected fault. |

## Naming a symbol

| Form | Example |
|---|---|
| Name | \`total\` |
| With its container or module | \`Cart.total\`, \`Cart#total\`, \`Cart::total\`, \`(*Cart).total\`, \`shop.cart.Cart.total\` |
| Id | \`src/cart.ts::Cart#total()\` |
| Position | \`src/cart.ts:42\`: the symbol named on that line, else the innermost one around it |
| In a file | \`src/cart.ts:total\` |
| File or folder | \`src/cart.ts\`, \`src\` |
| lxDIG id | \`shop:file:src/cart.ts\`, \`shop:cart.ts:total:42\` |

A file's path may be absolute, relative, or only its last parts. A name means a resource, such as a key or a section,
only if no code, file or folder has it.

## Callers and callees

There is one row for each symbol, however many sites it has. Nearer rows come first; then source comes before tests,
and calls before values, dispatch and guesses. \`new X()\` is one row, for the class.

| Field | Meaning |
|---|---|
| \`name\`, \`qualified_name\`, \`file\` | The caller or callee. The qualified name is left out if it equals the name. |
| \`line\`, \`text\` | For a caller, the call and its source. For a callee, \`line\` is its definition and \`call_line\` the call. |
| \`other_lines\`, \`sites\` | Further sites, and their full number if that list is cut. |
| \`depth\`, \`via\` | Steps from the start, and beyond depth 1 the symbol one step nearer. |
| \`kind\` | Present unless it is a plain call: \`usage\` (passed as a value, or used as a JSX tag), \`decorates\`, \`http_calls\` (a request to a route), \`handles\` (a route to its handler), \`configures\`, or a bridge such as \`ffi_jni\`. |
| \`through\` | The site names this interface method, base method or subclass, and may reach the symbol through it. |
| \`guess\` | This link, or one on the way to it, was found by name alone, or by a route that fits only in part. |
| \`confidence\` | The product of the edges' confidences along the way. |

A call whose receiver is unknown has no edge. Such calls are listed apart, as \`{in, file, line, text}\`: those that bear
a method's name as its possible callers, and those that a symbol makes as its unresolved calls. Possible callers whose
receiver is named like the class come first, then the nearest.`;

function typeOf(schema: ArgumentSchema): string {
  if (schema.enum) return schema.enum.map(code).join(", ");
  return schema.maximum === undefined ? `${schema.type}` : `${schema.type}, ${schema.minimum} to ${schema.maximum}`;
}

function argumentTable(tool: Tool): string[] {
  const { properties, required = [] } = inputSchemaOf(tool);
  const rows = Object.keys(tool.input).map((name) => {
    const schema = properties[name] ?? {};
    const byDefault = required.includes(name) ? "required" : schema.default === undefined ? "" : code(schema.default);
    const type = [typeOf(schema), schema.description].filter(Boolean).join(": ");
    return `| ${code(name)} | ${type} | ${byDefault} | ${(tool.aliases?.[name] ?? []).map(code).join(", ")} |`;
  });
  return rows.length === 0 ? [] : [["| Argument | Type | Default | Also |", "|---|---|---|---|", ...rows].join("\n")];
}

export function toolReference(): string {
  const overview = TOOLS.map(
    (tool) => `| [${tool.name}](#${tool.name}) | ${tool.description} | ${tool.core ? "yes" : ""} |`,
  );
  const blocks = [
    "<!-- Written by `node scripts/generate-docs.mjs` from src/tools. -->",
    "# Tools",
    "`lodegraph mcp` serves these tools, and `lodegraph call` runs one. `lodegraph mcp --tools core` offers only the core set.",
    ["| Tool | Job | Core |", "|---|---|---|", ...overview].join("\n"),
    COMMON,
    ...TOOLS.flatMap((tool) => [`## ${tool.name}`, tool.description, ...argumentTable(tool), tool.manual]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
