/** Which of a team's servers the environment names. No message quotes a value, since it may hold a password. */
import { LodegraphError } from "../model/errors.ts";
import type { BoltServer, QdrantServer } from "../model/team.ts";

export interface TeamSettings {
  readonly bolt: BoltServer | undefined;
  readonly qdrant: QdrantServer | undefined;
}

interface Variables {
  text(name: string): string | undefined;
  number(name: string, byDefault: number, least: number): number;
}

const BOLT = {
  url: "LODEGRAPH_BOLT_URL",
  host: "MEMGRAPH_HOST",
  port: ["MEMGRAPH_PORT", 7687],
  schemes: ["bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"],
} as const;
const QDRANT = {
  url: "LODEGRAPH_QDRANT_URL",
  host: "QDRANT_HOST",
  port: ["QDRANT_PORT", 6333],
  schemes: ["http", "https"],
} as const;

interface Located {
  readonly origin: string;
  readonly path: string;
  readonly user: string | undefined;
  readonly password: string | undefined;
}

function locate(kind: typeof BOLT | typeof QDRANT, { text, number }: Variables): Located | undefined {
  const name = text(kind.url) === undefined ? kind.host : kind.url;
  const given = text(name);
  if (given === undefined) return undefined;
  const isBare = name === kind.host && !given.includes("://");
  const host = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(given) ? `[${given}]` : given;
  const port = isBare && !/:\d+$/.test(host) ? `:${number(kind.port[0], kind.port[1], 1)}` : "";
  try {
    const url = new URL(isBare ? `${kind.schemes[0]}://${host}${port}` : given);
    const isKnown = kind.schemes.some((scheme) => url.protocol === `${scheme}:`);
    // An unescaped / ? or # in a password would leave a part of it in the address.
    if (isKnown && url.hostname && !url.search && !url.hash && !url.pathname.includes("@")) {
      const [user, password] = [url.username, url.password].map((part) => decodeURIComponent(part) || undefined);
      return { origin: `${url.protocol}//${url.host}`, path: url.pathname.replace(/\/+$/, ""), user, password };
    }
  } catch {
    // The error would quote the value.
  }
  throw new LodegraphError(
    "INVALID_SETTING",
    `${name} is not ${name === kind.host ? "a host's name or " : ""}an address that starts with ${kind.schemes.join(", ")}.`,
    `Write it as ${kind.schemes[0]}://user:password@host:${kind.port[1]}, with a password's special characters percent-encoded.`,
  );
}

export function readTeamSettings(variables: Variables): TeamSettings {
  const { text, number } = variables;
  const [bolt, qdrant] = [locate(BOLT, variables), locate(QDRANT, variables)];
  const timeoutMs = bolt || qdrant ? number("LODEGRAPH_TEAM_TIMEOUT_MS", 10_000, 1) : 0;
  const apiKey = qdrant && (qdrant.password ?? qdrant.user ?? text("QDRANT_API_KEY"));
  // `fetch` would refuse such a header, and quote it in its error.
  if (apiKey && /[^\x21-\x7e]/.test(apiKey)) {
    throw new LodegraphError(
      "INVALID_SETTING",
      "Qdrant's key holds a space or a character outside ASCII.",
      "Copy it again.",
    );
  }
  return {
    bolt: bolt && {
      address: bolt.origin,
      database: bolt.path.slice(1) || undefined,
      user: bolt.user ?? text("MEMGRAPH_USER"),
      password: bolt.password ?? text("MEMGRAPH_PASSWORD"),
      timeoutMs,
    },
    qdrant: qdrant && { address: qdrant.origin + qdrant.path, apiKey, timeoutMs },
  };
}
