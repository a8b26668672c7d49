/** Findings in SARIF 2.1.0, the OASIS format that code scanning services read. */
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Violation } from "../engines/architecture/rules.ts";
import { VERSION } from "../tools/version.ts";

export interface Finding extends Pick<Violation, "severity" | "file" | "lineNumber" | "message" | "rule" | "steps"> {
  readonly type: Violation["type"] | "settings";
  readonly suggestion?: string;
}

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT = "PROJECTROOT";
const DESCRIPTIONS: Readonly<Record<Finding["type"], string>> = {
  "layer-violation": "Each file is in a layer, and imports only from the layers that are allowed.",
  "rule-violation": "No import breaks this rule of the project.",
  circular: "Imports form no cycle.",
  settings: "Each key and glob of the settings has an effect.",
};

const ruleIdOf = ({ type, rule }: Finding): string => (rule === undefined ? type : `${type}/${rule}`);

function locationOf(file: string, line: number) {
  const artifactLocation = { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT };
  return { physicalLocation: { artifactLocation, region: { startLine: Math.max(1, line) } } };
}

function resultOf(finding: Finding) {
  const { severity, message, suggestion, file, lineNumber, steps } = finding;
  // Section 3.11: braces mark placeholders, and square brackets links.
  const text = [message, suggestion ?? []].flat().join(" ").replace(/[{}]/g, "$&$&").replace(/[[\]]/g, "\\$&");
  return {
    ruleId: ruleIdOf(finding),
    level: severity === "error" ? "error" : "warning",
    message: { text },
    locations: [locationOf(file, lineNumber)],
    relatedLocations: steps?.slice(1).map((step, id) => {
      const colon = step.lastIndexOf(":");
      return { id, ...locationOf(step.slice(0, colon), Number(step.slice(colon + 1))) };
    }),
  };
}

export function sarifOf(findings: readonly Finding[], notes: readonly string[], root: string): object {
  const types = new Map(findings.map((finding) => [ruleIdOf(finding), finding.type]));
  const rules = [...types].map(([id, type]) => ({ id, shortDescription: { text: DESCRIPTIONS[type] } }));
  const toolExecutionNotifications = notes.map((text) => ({ level: "warning", message: { text } }));
  const run = {
    tool: { driver: { name: "Lodegraph", version: VERSION, rules } },
    originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(path.join(root, path.sep)).href } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results: findings.map(resultOf),
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}
