/** The labels, properties and relationship types that a query can name. */
import { EDGE_TYPES, LABELS, type Label } from "../../model/graph.ts";

export const LXDIG_LABELS: Partial<Record<Label, string>> = {
  CodePackage: "FOLDER",
  CodeFile: "FILE",
  CodeFunction: "FUNCTION",
  CodeMethod: "FUNCTION",
  CodeClass: "CLASS",
  CodeInterface: "CLASS",
  CodeEnum: "CLASS",
  CodeType: "CLASS",
};

const NODE = "id projectId labels";
const FOLDER = `${NODE} name scipId path relativePath`;
const CODE = `${FOLDER} filePath language startLine endLine LOC summary validFrom validTo txId`;
const FILE = `${CODE} hash checksum title kind category`;
const SYMBOL = `${CODE} kind qualifiedName line signature isExported decorators category`;
const FUNCTION = `${SYMBOL} scopePath parameters returnType complexity`;
const SECTION = `${SYMBOL} heading level content`;

const EPISODE = `${NODE} type content agentId sessionId taskId timestamp outcome entities metadata sensitive`;
const WORK = `${NODE} name description status startedAt completedAt createdAt updatedAt`;
const LEASE = "validFrom claimedAt validTo expiresAt invalidationReason outcome";

/** What only the memory has. */
export const MEMORY_LABELS = ["EPISODE", "LEARNING", "CLAIM", "TASK", "FEATURE"];
export const MEMORY_TYPES = ["INVOLVES", "NEXT_EPISODE", "APPLIES_TO", "TARGETS"];

const LXDIG_PROPERTIES: Readonly<Record<string, string>> = {
  FOLDER,
  FILE,
  FUNCTION,
  CLASS: SYMBOL,
  IMPORT: `${NODE} source specifiers symbols startLine relativePath`,
  EXPORT: `${NODE} name isDefault startLine relativePath`,
  TEST_SUITE: `${FILE} ${SYMBOL}`,
  TEST_CASE: FUNCTION,
  DOCUMENT: FILE,
  SECTION,
  VARIABLE: `${NODE} name qualifiedName kind language relativePath`,
  COMMUNITY: `${NODE} label summary memberCount centralNode`,
  GRAPH_TX: `${NODE} type timestamp mode gitCommit agentId`,
  EPISODE: `${EPISODE} confidence extractedAt`,
  LEARNING: `${EPISODE} confidence extractedAt`,
  CLAIM: `${NODE} agentId sessionId taskId taskName claimType targetId intent targetVersionSHA ${LEASE}`,
  TASK: `${WORK} featureId assignee dueDate blockedBy notes`,
  FEATURE: `${WORK} priority files`,
};

function propertiesOfCortex(label: Label): string {
  if (label === "CodeProject") return FOLDER;
  return label === "CodeResource" ? SECTION : (LXDIG_PROPERTIES[LXDIG_LABELS[label] ?? ""] ?? SYMBOL);
}

/** The properties that a node of each label may have. */
export const PROPERTIES: ReadonlyMap<string, readonly string[]> = new Map(
  [...Object.entries(LXDIG_PROPERTIES), ...LABELS.map((label) => [label, propertiesOfCortex(label)] as const)].map(
    ([label, names]) => [label, [...new Set(names.split(" "))]],
  ),
);

export const NODE_PROPERTIES: readonly string[] = [...new Set([...PROPERTIES.values()].flat())];
export const KNOWN_LABELS: readonly string[] = [...PROPERTIES.keys()];
export const KNOWN_TYPES: readonly string[] = [
  ...EDGE_TYPES,
  ...["CALLS_TO", "CONTAINS", "DEPENDS_ON", "EXPORTS", "EXTENDS", "REFERENCES", "SECTION_OF", "NEXT_SECTION"],
  ...["DOC_DESCRIBES", "BELONGS_TO"],
  ...MEMORY_TYPES,
];
export const EDGE_PROPERTIES: readonly string[] = ["line", "strategy", "confidence", "file", "arg_to_param"];
